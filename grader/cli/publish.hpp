#pragma once

#include "cli/output.hpp"
#include "model/report.hpp"

namespace grader::cli {

// Shows the report, and writes it in every format that the options or the environment ask for, together with
// `files`.
void publish(const Report& report, const Output& output, UserFiles files = {});

}  // namespace grader::cli
