#pragma once

#include "model/harden_report.hpp"
#include "report/screen.hpp"

namespace grader::report {

std::string render_terminal(const HardenReport& report, const Screen& screen);

}  // namespace grader::report
