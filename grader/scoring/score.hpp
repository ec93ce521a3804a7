// From the results of tests to verdicts, points and expectations.
#pragma once

#include "model/report.hpp"

namespace grader {

// Fills in result.subtasks and result.total. A score outside its group's range turns one of the group's tests
// into JE.
void score(const std::vector<Subtask>& subtasks, SolutionResult& result,
           const std::optional<Rounding>& rounding = std::nullopt);

Points rounded(Points points, const std::optional<Rounding>& rounding);

}  // namespace grader
