// Guesses at what else must change for an input to stay valid when a part of it is cut out. The format is
// unknown, so there are several guesses, and the validator picks.
#pragma once

#include <functional>

#include "shrink/document.hpp"

namespace grader::shrink {

// Without these ranges of lines, which are in ascending order.
Variants without_lines(const Document& document, const std::vector<Span>& ranges);

// Without a range of lines that holds `sections` whole datasets.
Variants without_sections(const Document& document, Span range, std::size_t sections);

// A line's cells are its tokens, or the letters of its only token.
std::vector<Span> cells_of(const Document& document, std::size_t line);

// Without a range of one line's cells, and perhaps the same columns of lines that are as wide.
Variants without_cells(const Document& document, std::size_t line, Span range);

// With one number lowered, which may be the bound of others.
Variants with_number(const Document& document, Span token, std::int64_t value);

}  // namespace grader::shrink
