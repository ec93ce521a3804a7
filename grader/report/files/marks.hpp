#pragma once

#include "model/report.hpp"

namespace grader::report {

// A class's CSV: the roster with the marks filled in, or without one the scoreboard. Its notes are fit for
// the student to read.
std::string render_marks(const Report& report);

}  // namespace grader::report
