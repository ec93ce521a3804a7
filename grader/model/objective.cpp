#include "model/objective.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace grader {

Objective objective_of(const SolutionResult& result, Goal goal) {
    Objective objective;
    for (const TestResult& test : result.tests) {
        objective.inputs += test.selected ? 1U : 0U;
        objective.scored += test.objective ? 1U : 0U;
        objective.sum += test.objective.value_or(0);
        objective.relative += relative_score(test.objective, test.best, goal);
    }
    objective.relative /= static_cast<double>(std::max<std::size_t>(objective.inputs, 1));
    return objective;
}

double relative_score(std::optional<RawScore> score, std::optional<RawScore> best, Goal goal) {
    if (!score) return 0;
    if (!best || (goal == Goal::minimise ? *score <= *best : *score >= *best)) return 1;
    if (*score * *best <= 0) return 0;
    return static_cast<double>(std::min(*score / *best, *best / *score));
}

bool is_whole_score(RawScore score) {
    return score == std::floor(score) && std::fabs(score) < 9e18L;
}

std::string format_raw_score(RawScore score) {
    return is_whole_score(score)
               ? (score < 0 ? "-" : "") + format_count(static_cast<std::int64_t>(std::fabs(score)))
               : fmt::format("{:.12g}", static_cast<double>(score));
}

}  // namespace grader
