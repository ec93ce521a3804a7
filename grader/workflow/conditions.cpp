#include "workflow/conditions.hpp"

#include <algorithm>

#include "base/printable.hpp"
#include "judge/test_data.hpp"
#include "judge/validator.hpp"

namespace grader::workflow {

void apply_conditions(Pool& pool, Problem& problem, Progress& progress, Diagnostics& errors) {
    Rules& rules = problem.rules;
    if (rules.conditions.empty() || !problem.authoring.spec) return;
    std::vector<Indexes> fitting(rules.tests.size());
    std::vector<Diagnostics> trouble(rules.tests.size());
    progress.begin("Sorting tests into subtasks", rules.tests.size());
    pool.for_each(rules.tests.size(), [&](judge::Worker& worker, std::size_t test) {
        const auto input = make_input(worker, problem, rules.tests[test], trouble[test]);
        const auto meets = [&](const spec::Spec& spec) {
            return input && !validate_cached(worker, problem, rules.tests[test], {.by = spec}, input->content)
                                 .failed();
        };
        for (std::size_t i = 0; i < rules.subtasks.size(); ++i) {
            const auto condition = rules.conditions.find(rules.subtasks[i].name);
            if (condition != rules.conditions.end() && meets(condition->second)) fitting[test].push_back(i);
        }
        // An invalid test must be in some subtask, for its fault to be reported like any other's.
        if (input && fitting[test].empty() && !meets(*problem.authoring.spec))
            fitting[test] = {rules.subtasks.size() - 1};
        progress.step_done();
    });
    progress.end();

    const std::size_t before = errors.size();
    for (std::size_t test = 0; test < fitting.size(); ++test) {
        for (const std::size_t subtask : fitting[test]) rules.subtasks[subtask].tests.push_back(test);
        if (errors.size() == before) append(errors, trouble[test]);
    }
    if (errors.size() > before) return;
    for (Subtask& subtask : rules.subtasks) {
        std::sort(subtask.tests.begin(), subtask.tests.end());
        subtask.tests.erase(std::unique(subtask.tests.begin(), subtask.tests.end()), subtask.tests.end());
    }
    include_tests(rules.subtasks);
    std::vector<bool> is_held(rules.tests.size());
    for (const Subtask& subtask : rules.subtasks) {
        for (const std::size_t test : subtask.tests) is_held[test] = true;
        if (subtask.tests.empty())
            errors.push_back({problem.origin.defined_at,
                              "no test meets the condition of subtask " + in_quotes(subtask.name)});
    }
    Strings strays;
    for (std::size_t test = 0; test < is_held.size(); ++test) {
        if (!is_held[test]) strays.push_back(rules.tests[test].name);
    }
    if (!strays.empty())
        errors.push_back({problem.origin.defined_at, count_of(strays.size(), "test") +
                                                         " in no subtask: " + clip(join(strays, ", "), 300)});
}

}  // namespace grader::workflow
