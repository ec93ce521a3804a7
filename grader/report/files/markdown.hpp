#pragma once

#include <string>

#include "model/report.hpp"

namespace grader::report {

// GitHub's dialect. To stay within `max_size` it drops details and then rows, and says so; it is empty if
// not even that fits.
std::string render_markdown(const Report& report, std::size_t max_size = std::string::npos);

}  // namespace grader::report
