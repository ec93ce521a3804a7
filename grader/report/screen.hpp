// Text for a terminal: colours, aligned tables and messages.
#pragma once

#include <cstdio>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "model/verdict.hpp"

namespace grader::report {

enum class Tone : std::uint8_t { plain, bold, dim, good, bad, warning };

Tone tone_of(Verdict verdict);

struct Screen {
    bool colour = false;
    std::size_t width = 0;  // 0 if it is not a terminal

    // Honours NO_COLOR and TERM=dumb.
    static Screen of(int fd);

    // Makes `text` printable, too.
    std::string paint(Tone tone, std::string_view text) const;
};

struct Cell {
    std::string text;
    Tone tone = Tone::plain;
    bool align_right = false;
};
using Row = std::vector<Cell>;

Row heading(const Strings& titles);
std::size_t width_of(const Cell& cell);

// The first `repeated` columns, and those from `first` up to `end`.
std::vector<Row> part_of(const std::vector<Row>& rows, std::size_t repeated, std::size_t first,
                         std::size_t end);

std::string render_table(const std::vector<Row>& rows, const Screen& screen, std::size_t indent = 0);

// Splits a table that is too wide into several, each starting with the same few columns.
std::string render_wrapped_table(const std::vector<Row>& rows, const Screen& screen,
                                 std::size_t repeated = 1);

// Printable and indented. A longer text loses lines from its middle.
std::string render_block(std::string_view text, std::size_t indent, std::size_t max_lines,
                         std::size_t max_line_size = 400);

std::string render_errors(const Diagnostics& errors, const Screen& screen);

// On standard error, so that standard output is left to a report or a program.
inline void tell(const std::string& text) {
    std::fputs(text.c_str(), stderr);
}

}  // namespace grader::report
