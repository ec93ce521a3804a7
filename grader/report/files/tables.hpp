// A run's report in the formats that other programs show.
#pragma once

#include "model/report.hpp"

namespace grader::report {

// A row for each solution and subtask; for a class, the scoreboard.
std::string render_csv(const Report& report);

// A class's CSV: the roster with the marks filled in, or without one the scoreboard. Its notes are fit for
// the student to read.
std::string render_marks(const Report& report);

// A suite for each problem, and a case for each solution and subtask.
std::string render_junit(const Report& report);

// GitHub's dialect. To stay within `max_size` it drops details and then rows, and says so; it is empty if
// not even that fits.
std::string render_markdown(const Report& report, std::size_t max_size = std::string::npos);

}  // namespace grader::report
