#pragma once

#include "model/verify_report.hpp"
#include "report/screen.hpp"

namespace grader::report {

std::string render_terminal(const VerifyReport& report, const Screen& screen);

}  // namespace grader::report
