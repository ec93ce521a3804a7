// Each input's best and last raw score, kept in .grader/scores.json of the current folder.
#pragma once

#include "model/report.hpp"

namespace grader::workspace {

// Gives each test under a scorer its best and its previous score, and records the new one. A run under
// --debug has other limits, and is not recorded.
void keep_best_scores(Report& report);

}  // namespace grader::workspace
