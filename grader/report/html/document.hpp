// Pages, from the Mustache templates in templates/. A template escapes all that it is given.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "report/screen.hpp"

namespace grader::report {

// The style sheet's class; empty for a tone that has no colour.
std::string style_of(Tone tone);

// With the style sheet. `view` fills in `body`; an empty text counts as false there. The browser will run
// `script`, if there is one, and nothing else.
std::string html_document(std::string_view title, std::string_view body, const nlohmann::ordered_json& view,
                          std::string_view script = "");

}  // namespace grader::report
