#pragma once

#include "model/problem.hpp"
#include "model/progress.hpp"
#include "search/pool.hpp"

namespace grader::workflow {

using search::Pool;

// For a problem that states no time limit: sets one from the solutions that must be within it.
void infer_time_limit(Pool& pool, Problem& problem, Progress& progress, Diagnostics& errors);

}  // namespace grader::workflow
