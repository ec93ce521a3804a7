#pragma once

#include "model/growth_report.hpp"
#include "report/screen.hpp"

namespace grader::report {

std::string render_terminal(const GrowthReport& report, const Screen& screen);

}  // namespace grader::report
