#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "model/report.hpp"

namespace grader::report {

// Clipped and printable.
std::string text_block(std::string_view text);

// What a page shows of a failed test. The solution's side of a difference gets `found_heading`.
nlohmann::ordered_json evidence_view(const Evidence& evidence, const char* found_heading,
                                     const char* answer_heading = "Expected");

}  // namespace grader::report
