// What the raw scores of a heuristic solution add up to.
#pragma once

#include "model/report.hpp"

namespace grader {

struct Objective {
    RawScore sum = 0;  // over the inputs that got a score
    std::size_t scored = 0;
    std::size_t inputs = 0;
    double relative = 0;  // the mean of relative_score() over all inputs
};

Objective objective_of(const SolutionResult& result, Goal goal);

// From 0 to 1, where 1 is as good as the best. A failed run has 0, and so has a worse one where no ratio
// means anything.
double relative_score(std::optional<RawScore> score, std::optional<RawScore> best, Goal goal);

// Whether it can be written as a 64-bit integer.
bool is_whole_score(RawScore score);

std::string format_raw_score(RawScore score);

}  // namespace grader
