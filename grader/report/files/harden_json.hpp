#pragma once

#include <string>

#include "model/harden_report.hpp"

namespace grader::report {

// As docs/harden.md describes it.
std::string render_json(const HardenReport& report);

}  // namespace grader::report
