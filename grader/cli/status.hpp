// How a command ends.
#pragma once

#include "base/error.hpp"

namespace grader::cli {

enum class Status : int { ok = 0, unexpected = 1, bad_input = 2, machine_failure = 3, interrupted = 130 };

// Ends the command with Status::bad_input.
struct Refusal {
    Diagnostics errors;
};

[[noreturn]] inline void refuse(const std::string& message, const std::string& detail = "") {
    throw Refusal{{{.message = message, .detail = detail}}};
}

}  // namespace grader::cli
