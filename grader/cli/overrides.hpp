// What the command line changes in the problems and languages that were found.
#pragma once

#include "cli/options.hpp"
#include "model/problem.hpp"

namespace grader::cli {

void apply_overrides(Workspace& workspace, const Subject& subject);

}  // namespace grader::cli
