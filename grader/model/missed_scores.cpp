#include "model/missed_scores.hpp"

#include <fmt/format.h>

namespace grader {

Strings missed_scores(const ProblemReport& problem, const SolutionResult& result) {
    const Expectation& expected = result.expectation;
    if (result.total.as_expected || !expected.is_stated || result.total.tests_run == 0) return {};
    Strings misses;
    const auto compare = [&](const Tally& tally, std::optional<Points> min, std::optional<Points> max,
                             const std::string& scope) {
        if (tally.score > max.value_or(tally.score) || (tally.complete && tally.score < min.value_or(0))) {
            misses.push_back(fmt::format("scored {}{}, expected {}", format_points(tally.score), scope,
                                         describe_range(min, max)));
        }
    };
    compare(result.total, expected.min_score, expected.max_score, "");
    for (const ScoreRange& range : expected.subtask_scores) {
        if (const auto index = index_of(problem.subtasks, range.subtask))
            compare(result.subtasks[*index], range.min, range.max, " in subtask " + range.subtask);
    }
    return misses;
}

}  // namespace grader
