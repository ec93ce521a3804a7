#pragma once

#include <string>

#include "model/report.hpp"

namespace grader::report {

// One page that needs no other file and no network.
std::string render_html(const Report& report);

}  // namespace grader::report
