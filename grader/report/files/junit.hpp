#pragma once

#include <string>

#include "model/report.hpp"

namespace grader::report {

// A suite for each problem, and a case for each solution and subtask.
std::string render_junit(const Report& report);

}  // namespace grader::report
