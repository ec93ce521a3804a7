// Markdown as statements use it: with tables and $formulas$, and with HTML as plain text.
#pragma once

#include "base/error.hpp"
#include "base/text.hpp"

namespace grader::booklet {

// For md4c.
unsigned markdown_flags();

// Prints as this text, on one line.
std::string markdown_text(std::string_view text);
std::string code_span(std::string_view text);
std::string code_block(std::string_view text, std::string_view kind);

enum class Context : std::uint8_t { text, formula, code };

// One for each byte.
std::vector<Context> contexts_of(const std::string& markdown);

// A bar in a table's formula would end the cell, so it is spelled out. Notes each row of which cells would
// still be lost. Lines keep their numbers.
std::string with_whole_cells(const std::string& markdown, const std::string& file, Diagnostics& errors);

// As they are written, in their order.
Strings picture_addresses(const std::string& markdown);

std::string html_from_markdown(const std::string& markdown);

}  // namespace grader::booklet
