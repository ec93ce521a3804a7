#pragma once

#include "cli/output.hpp"
#include "model/report.hpp"

namespace grader::cli {

// Shows the report, and writes it in every format that the options or the environment ask for.
void publish(const Report& report, const ReportOptions& options, const Output& output);

}  // namespace grader::cli
