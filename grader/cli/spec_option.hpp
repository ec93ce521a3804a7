// The spec that a command works by.
#pragma once

#include "cli/options.hpp"
#include "model/problem.hpp"

namespace grader::cli {

// The --spec, or else the NAME.spec beside the first FILE; empty if there is neither.
std::string chosen_spec(const std::string& flag, const Subject& subject);

// Puts that in the place of the problem's own, if it is not empty.
void override_spec(Problem& problem, const std::string& chosen);

}  // namespace grader::cli
