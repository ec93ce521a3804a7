#pragma once

#include <string>

#include "model/growth_report.hpp"

namespace grader::report {

// One page that needs no other file, no network and no script.
std::string render_html(const GrowthReport& report);

}  // namespace grader::report
