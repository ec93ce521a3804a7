#pragma once

#include "model/problem.hpp"
#include "model/progress.hpp"
#include "workflow/pool.hpp"

namespace grader::workflow {

// For a problem that states no time limit: sets one from the solutions that must be within it.
void infer_time_limit(Pool& pool, Problem& problem, Progress& progress, Diagnostics& errors);

}  // namespace grader::workflow
