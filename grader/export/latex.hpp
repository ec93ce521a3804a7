// LaTeX for the statement of a Kattis package.
#pragma once

#include <string>
#include <string_view>

namespace grader::exporting {

// Prints as this text.
std::string latex_text(std::string_view text);

// The body of a document. Tables and $math$ are understood, and HTML stays text.
std::string latex_from_markdown(std::string_view markdown);

}  // namespace grader::exporting
