// Statements as one HTML file, which loads nothing and runs no script but its own.
#pragma once

#include "booklet/chapter.hpp"

namespace grader::booklet {

// The page's script logs this, then what is wrong, for each formula or letter that it cannot show.
constexpr std::string_view complaint_label = "statement-fault:";

// "A" to "Z", then "AA".
std::string problem_label(std::size_t index);

// With a `cover`, which is its title, it is a booklet. Refuses a picture that cannot be used, and formulas
// where KaTeX is not installed.
std::string html_page(const std::vector<Chapter>& chapters, const std::optional<std::string>& cover);

}  // namespace grader::booklet
