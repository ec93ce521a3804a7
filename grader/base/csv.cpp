#include "base/csv.hpp"

#include <algorithm>
#include <array>

#include "base/printable.hpp"

namespace grader {
namespace {

bool starts_formula(std::string_view text) {
    // East Asian spreadsheets accept the full-width signs too.
    constexpr std::array<std::string_view, 8> signs{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    text.remove_prefix(std::min(text.find_first_not_of(" \"\n"), text.size()));
    return std::any_of(signs.begin(), signs.end(), [&](auto sign) { return text.starts_with(sign); });
}

// A gradebook has "-" for no date, and may have negative marks.
bool is_dash_or_number(std::string_view text) {
    return text.starts_with('-') && text.find_first_not_of("0123456789.,", 1) == std::string_view::npos;
}

std::string csv_cell(std::string_view raw, char separator, bool is_gradebook) {
    const std::string text = as_cell_text(raw, is_gradebook);
    const bool is_plain = text.find_first_of(",;\"\n") == std::string::npos && !contains(text, separator);
    return is_plain ? text : '"' + replace_all(text, "\"", "\"\"") + '"';
}

}  // namespace

std::string as_cell_text(std::string_view raw, bool is_gradebook) {
    // Where the decimal mark is a comma, spreadsheets start a cell at each semicolon.
    Strings parts = split(is_gradebook ? printable_lines(raw) : printable(raw), ';');
    for (std::string& part : parts) {
        if (starts_formula(part) && !(is_gradebook && is_dash_or_number(part))) part.insert(0, "'");
    }
    return join(parts, ";");
}

std::string csv_line(Strings cells, char separator, bool is_gradebook) {
    for (std::string& cell : cells) cell = csv_cell(cell, separator, is_gradebook);
    return join(cells, std::string(1, separator)) + "\r\n";
}

}  // namespace grader
