#pragma once

#include "model/report.hpp"
#include "report/screen.hpp"

namespace grader::report {

// A class's scoreboard, with what could not be judged.
std::string render_standings(const Report& report, const Screen& screen);

}  // namespace grader::report
