// How a command ends.
#pragma once

#include "base/error.hpp"

namespace grader::cli {

// A Refusal ends it with bad_input.
enum class Status : int { ok = 0, unexpected = 1, bad_input = 2, machine_failure = 3, interrupted = 130 };

}  // namespace grader::cli
