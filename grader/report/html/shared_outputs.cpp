#include "report/html/shared_outputs.hpp"

#include <algorithm>
#include <map>

namespace grader::report {

std::vector<SharedOutput> find_shared_outputs(const ProblemReport& problem) {
    std::map<Indexes, Indexes> tests_by_results;
    for (std::size_t test = 0; test < problem.tests.size(); ++test) {
        std::map<std::string, Indexes> by_output;
        for (std::size_t i = 0; i < problem.results.size(); ++i) {
            const auto& evidence = problem.results[i].tests[test].evidence;
            if (evidence && !evidence->output_digest.empty()) by_output[evidence->output_digest].push_back(i);
        }
        for (const auto& [output, results] : by_output) {
            if (results.size() > 1) tests_by_results[results].push_back(test);
        }
    }
    std::vector<SharedOutput> groups;
    groups.reserve(tests_by_results.size());
    for (const auto& [results, tests] : tests_by_results) groups.push_back({results, tests});
    std::ranges::stable_sort(groups, std::greater{},
                             [](const SharedOutput& group) { return group.results.size(); });
    return groups;
}

}  // namespace grader::report
