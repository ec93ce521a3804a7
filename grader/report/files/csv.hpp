#pragma once

#include <string>

#include "model/report.hpp"

namespace grader::report {

// A row for each solution and subtask; for a class, the scoreboard.
std::string render_csv(const Report& report);

}  // namespace grader::report
