// Checks that the subtasks hold the tests that they should.
#include <fmt/format.h>

#include <map>
#include <numeric>
#include <set>

#include "base/printable.hpp"
#include "judge/validator.hpp"
#include "workflow/verify/audit.hpp"

namespace grader::workflow {
namespace {

using judge::Worker;
using Level = Audit::Level;

// A bound may differ from test to test, as it does for an index that goes up to N.
struct Bound {
    std::set<std::string> values;
    bool reached = false;
};
using Bounds = std::map<std::pair<std::string, std::string>, Bound>;  // by name, and "lower" or "upper"

// <grader/validate.hpp> prints: bound MIN REACHED MAX REACHED NAME
void add_bounds(const std::string& printed, Bounds& bounds) {
    for (const std::string& line : split_lines(printed)) {
        const Strings words = split(line, ' ');
        if (words.size() < 6 || words[0] != "bound") continue;
        const std::string name = join({words.begin() + 5, words.end()}, " ");
        for (const auto& [side, at] : {std::pair{"lower", 1U}, {"upper", 3U}}) {
            Bound& bound = bounds[{name, side}];
            bound.values.insert(words[at]);
            bound.reached = bound.reached || words[at + 1] == "1";
        }
    }
}

judge::ToolResult validate_test(Worker& worker, const Audit& audit, const judge::Validator& validator,
                                std::size_t test) {
    return validate_cached(worker, audit.problem, audit.problem.rules.tests[test], validator,
                           audit.input(test));
}

}  // namespace

void check_bounds(Audit& audit) {
    Indexes all(audit.problem.rules.subtasks.size());
    std::iota(all.begin(), all.end(), 0);
    audit.for_each("Checking bounds", all, [&](Worker& worker, std::size_t index, Audit::Findings& findings) {
        const Subtask& subtask = audit.problem.rules.subtasks[index];
        const std::vector<judge::Validator> own = judge::validators_of(audit.problem, subtask);
        for (const judge::Validator& validator : own.empty() ? judge::validators_of(audit.problem) : own) {
            Bounds bounds;
            for (const std::size_t test : subtask.tests) {
                if (audit.prepared.tests[test])
                    add_bounds(validate_test(worker, audit, validator, test).output.text(), bounds);
            }
            for (const auto& [key, bound] : bounds) {
                if (bound.reached) continue;
                const std::string value = bound.values.size() == 1 ? " (" + *bound.values.begin() + ")" : "";
                findings.push_back(
                    {Level::warning,
                     "unreached-bound",
                     {validator.place, fmt::format("no test of subtask {} reaches the {} bound of {}{}",
                                                   subtask.name, key.second, key.first, value)},
                     "Add a test that does, or tighten the bound."});
            }
        }
    });
}

void check_membership(Audit& audit) {
    const Problem& problem = audit.problem;
    audit.for_each(
        "Checking subtasks", audit.tests, [&](Worker& worker, std::size_t test, Audit::Findings& findings) {
            const auto holds = [&](const Subtask& subtask) {
                return std::binary_search(subtask.tests.begin(), subtask.tests.end(), test);
            };
            for (auto subtask = problem.rules.subtasks.begin(); subtask != problem.rules.subtasks.end();
                 ++subtask) {
                if (subtask->validator_arguments.empty() || holds(*subtask) ||
                    std::none_of(subtask, problem.rules.subtasks.end(), holds))
                    continue;
                const auto accepts = [&](const judge::Validator& validator) {
                    return !validate_test(worker, audit, validator, test).failed();
                };
                const std::vector<judge::Validator> own = judge::validators_of(problem, *subtask);
                if (!std::all_of(own.begin(), own.end(), accepts)) continue;
                findings.push_back({Level::warning,
                                    "missing-from-subtask",
                                    {judge::place_of(problem.rules.tests[test]),
                                     fmt::format("test {} fits the earlier subtask {} but is not in it",
                                                 problem.rules.tests[test].name, subtask->name)},
                                    "Add it to that subtask, or a solution may earn the subtask while "
                                    "failing an input that belongs to it."});
            }
        });
}

}  // namespace grader::workflow
