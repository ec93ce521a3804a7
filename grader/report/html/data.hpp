#pragma once

#include <string>

#include "model/report.hpp"

namespace grader::report {

// The JSON that the scripts in page/ draw. It is private to them, and can stand inside a <script> element.
std::string page_data(const Report& report);

}  // namespace grader::report
