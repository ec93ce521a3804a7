// What every page has around its content.
#pragma once

#include <string>
#include <string_view>

namespace grader::report {

// For the content of an element, not for an attribute.
std::string escape_html(std::string_view text);

// With the style sheet. The browser will run `script`, if there is one, and nothing else.
std::string html_document(std::string_view title, std::string_view body, std::string_view script = "");

}  // namespace grader::report
