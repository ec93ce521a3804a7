#include "report/screen.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "base/machine.hpp"
#include "base/printable.hpp"

namespace grader::report {
namespace {

constexpr std::size_t column_gap = 2;

std::vector<std::size_t> column_widths(const std::vector<Row>& rows) {
    std::vector<std::size_t> widths;
    for (const Row& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
    }
    return widths;
}

}  // namespace

Tone tone_of(Verdict verdict) {
    switch (verdict) {
        case Verdict::AC: return Tone::good;
        case Verdict::SKIP: return Tone::dim;
        case Verdict::PC:
        case Verdict::TLE:
        case Verdict::MLE:
        case Verdict::OLE: return Tone::warning;
        default: return Tone::bad;
    }
}

Screen Screen::of(int fd) {
    if (::isatty(fd) == 0 || environment_variable("TERM") == "dumb") return {};
    winsize size{};
    ::ioctl(fd, TIOCGWINSZ, &size);
    return {!environment_variable("NO_COLOR"), size.ws_col > 0 ? size.ws_col : 80U};
}

std::string Screen::paint(Tone tone, std::string_view text) const {
    constexpr std::array codes{"", "1", "2", "32", "31", "33"};
    if (!colour || tone == Tone::plain || text.empty()) return printable(text);
    return fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(tone)), printable(text));
}

Row heading(const Strings& titles) {
    return transformed(titles, [](const std::string& title) { return Cell{title, Tone::bold}; });
}

std::size_t width_of(const Cell& cell) {
    return display_width(printable(cell.text));
}

std::vector<Row> part_of(const std::vector<Row>& rows, std::size_t repeated, std::size_t first,
                         std::size_t end) {
    return transformed(rows, [&](const Row& row) {
        Row part(row.begin(), row.begin() + static_cast<std::ptrdiff_t>(repeated));
        for (std::size_t i = first; i < std::min(end, row.size()); ++i) part.push_back(row[i]);
        return part;
    });
}

std::string render_table(const std::vector<Row>& rows, const Screen& screen, std::size_t indent) {
    const std::vector<std::size_t> widths = column_widths(rows);
    std::string text;
    for (const Row& row : rows) {
        std::size_t owed = indent;  // spaces are written only when something follows them
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::size_t padding = widths[i] - width_of(row[i]);
            if (row[i].align_right) owed += padding;
            if (!row[i].text.empty())
                text.append(std::exchange(owed, 0), ' ').append(screen.paint(row[i].tone, row[i].text));
            owed += (row[i].align_right ? 0 : padding) + column_gap;
        }
        text += '\n';
    }
    return text;
}

std::string render_wrapped_table(const std::vector<Row>& rows, const Screen& screen, std::size_t repeated) {
    const std::vector<std::size_t> widths = column_widths(rows);
    std::size_t margin = 0;
    for (std::size_t i = 0; i < std::min(repeated, widths.size()); ++i) margin += widths[i] + column_gap;
    if (widths.size() <= repeated || 2 * margin > screen.width) return render_table(rows, screen);
    Strings parts;
    for (std::size_t first = repeated, end = repeated; first < widths.size(); first = end) {
        std::size_t used = margin + widths[end++];
        while (end < widths.size() && (used += column_gap + widths[end]) <= screen.width) ++end;
        parts.push_back(render_table(part_of(rows, repeated, first, end), screen));
    }
    return join(parts, "\n");
}

std::string render_block(std::string_view text, std::size_t indent, std::size_t max_lines,
                         std::size_t max_line_size) {
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    Strings lines = split_lines(text);
    if (lines.size() > max_lines) {
        const auto tail = static_cast<std::ptrdiff_t>(max_lines / 4);
        const auto head = static_cast<std::ptrdiff_t>(max_lines) - tail - 1;
        lines.insert(lines.erase(lines.begin() + head, lines.end() - tail), "[...]");
    }
    std::string block;
    for (const std::string& line : lines)
        block.append(line.empty() ? 0 : indent, ' ')
            .append(printable_lines(clip(line, max_line_size)))
            .append("\n");
    return block;
}

std::string render_errors(const Diagnostics& errors, const Screen& screen) {
    constexpr std::size_t shown = 200;
    std::string text;
    for (std::size_t i = 0; i < std::min(errors.size(), shown); ++i) {
        const Diagnostic& error = errors[i];
        const std::string place = error.place.file.empty() ? "grader" : format_place(error.place);
        text += fmt::format("{} {} {}\n{}", screen.paint(Tone::bold, place + ":"),
                            screen.paint(Tone::bad, "error:"), printable(error.message),
                            render_block(error.detail, 4, 20));
    }
    if (errors.size() > shown) text += "and " + count_of(errors.size() - shown, "more error") + "\n";
    return text;
}

}  // namespace grader::report
