// Names the familiar mistakes that a failed run shows signs of.
#pragma once

#include "judge/solution_run.hpp"

namespace grader::judge {

// The message, with a line for each.
std::string with_familiar_mistakes(std::string message, const Run& run, const Executable& solution);

}  // namespace grader::judge
