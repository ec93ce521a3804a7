#pragma once

#include "model/report.hpp"
#include "report/screen.hpp"

namespace grader::report {

// A table for each problem, then what was not as expected. The report's errors are left to the caller.
std::string render_terminal(const Report& report, const Screen& screen);

}  // namespace grader::report
