// Says in words where a solution's points are outside what is stated for it.
#pragma once

#include "model/report.hpp"

namespace grader {

// "scored 70, expected 40 points", ...; empty if there is no such miss.
Strings missed_scores(const ProblemReport& problem, const SolutionResult& result);

}  // namespace grader
