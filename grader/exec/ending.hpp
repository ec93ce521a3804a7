// How a program ended, in plain words.
#pragma once

#include <string>

#include "sandbox/command.hpp"

namespace grader::exec {

// "exited with status 3", "exceeded the memory limit of 256 MiB", ...
std::string describe_ending(const sandbox::Outcome& outcome, const sandbox::Limits& limits);

}  // namespace grader::exec
