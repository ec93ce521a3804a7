#pragma once

#include "model/stress_report.hpp"
#include "report/screen.hpp"

namespace grader::report {

// The report's errors are left to the caller.
std::string render_terminal(const StressReport& report, const Screen& screen);

}  // namespace grader::report
