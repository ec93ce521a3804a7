#pragma once

#include "model/problem.hpp"
#include "model/progress.hpp"
#include "search/pool.hpp"

namespace grader::workflow {

using search::Pool;

// Puts each test into the subtasks whose conditions it meets. That takes the inputs, so it makes them.
void apply_conditions(Pool& pool, Problem& problem, Progress& progress, Diagnostics& errors);

}  // namespace grader::workflow
