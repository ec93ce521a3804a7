#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "model/report.hpp"

namespace grader::report {

// The JSON that the scripts in page/ draw. It is private to them, and can stand inside a <script> element.
std::string page_data(const Report& report);

// Clipped and printable.
std::string text_block(std::string_view text);

// What a page shows of a failed test. The solution's side of a difference gets `found_heading`.
nlohmann::ordered_json evidence_view(const Evidence& evidence, const char* found_heading);

}  // namespace grader::report
