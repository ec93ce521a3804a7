#include "workflow/assignment.hpp"

#include <algorithm>
#include <set>

namespace grader::workflow {

Assignment select(Problem problem, const Strings& subtask_names, const Strings& test_patterns) {
    std::set<std::size_t> subtasks;
    for (std::size_t i = 0; i < problem.rules.subtasks.size(); ++i) {
        if (!subtask_names.empty() && !contains(subtask_names, problem.rules.subtasks[i].name)) continue;
        subtasks.insert(i);
        subtasks.insert(problem.rules.subtasks[i].required.begin(), problem.rules.subtasks[i].required.end());
    }
    std::vector<bool> tests(problem.rules.tests.size());
    for (const std::size_t subtask : subtasks) {
        for (const std::size_t test : problem.rules.subtasks[subtask].tests) {
            const auto matches = [&](const std::string& pattern) {
                return glob_matches(pattern, problem.rules.tests[test].name);
            };
            tests[test] =
                test_patterns.empty() || std::any_of(test_patterns.begin(), test_patterns.end(), matches);
        }
    }
    return {.problem = std::move(problem),
            .selected_tests = tests,
            .selected_subtasks = {subtasks.begin(), subtasks.end()}};
}

}  // namespace grader::workflow
