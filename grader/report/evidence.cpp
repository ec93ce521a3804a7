#include "report/evidence.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/printable.hpp"

namespace grader::report {
namespace {

std::vector<Cell> column_of(const std::string& title, const Excerpt& excerpt, Tone tone) {
    std::vector<Cell> cells{{title, Tone::dim}};
    std::int64_t number = excerpt.first_line;
    const std::size_t digits =
        std::to_string(number + static_cast<std::int64_t>(excerpt.lines.size())).size();
    const auto margin = [&] {
        return fmt::format("{} {:>{}} | ", number == excerpt.line ? '>' : ' ', number, digits);
    };
    for (const std::string& line : excerpt.lines) {
        const bool is_place = number == excerpt.line;
        cells.push_back({margin() + line, is_place ? tone : Tone::plain});
        if (is_place) {
            const std::size_t column = display_width(printable(line.substr(0, excerpt.marker)));
            cells.push_back({fmt::format("  {:>{}} | {:>{}}", "", digits, "^", column + 1), tone});
        }
        ++number;
    }
    if (excerpt.reaches_end && number == excerpt.line) cells.push_back({margin() + "(end of output)", tone});
    return cells;
}

std::size_t widest(const std::vector<Cell>& cells) {
    return std::ranges::max(transformed(cells, width_of));
}

std::string render_difference(const Evidence& evidence, const Screen& screen) {
    if (evidence.found.line == 0) return "";
    std::vector<Cell> left = column_of("expected", evidence.expected, Tone::good);
    std::vector<Cell> right = column_of("found", evidence.found, Tone::bad);
    std::vector<Row> rows;
    if (widest(left) + widest(right) + 6 > (screen.width > 0 ? screen.width : 100)) {
        append(left, right);
        for (const Cell& cell : left) rows.push_back({cell});
    } else {
        const std::size_t height = std::max(left.size(), right.size());
        left.resize(height);
        right.resize(height);
        for (std::size_t i = 0; i < height; ++i) rows.push_back({left[i], {}, right[i]});
    }
    return render_table(rows, screen, 2);
}

std::string render_source_line(const Place& place, const std::string& line, const Screen& screen) {
    return fmt::format("{}  {}\n", screen.paint(Tone::bold, format_place(place) + ":"),
                       printable(clip(line, 200)));
}

std::string render_diagnosis(const Diagnosis& diagnosis, const Screen& screen) {
    std::string text = fmt::format("  {} {}\n", screen.paint(Tone::dim, "sanitizers found:"),
                                   screen.paint(Tone::bad, clip(diagnosis.cause, 300)));
    if (diagnosis.place.line == 0) return text;
    text += "    " + render_source_line(diagnosis.place, diagnosis.source_line, screen);
    return diagnosis.call.empty()
               ? text
               : text + "    within its call of " + printable(clip(diagnosis.call, 100)) + "\n";
}

std::string render_hot_lines(const std::vector<HotLine>& lines, const Screen& screen) {
    std::string text = lines.empty() ? "" : "  " + screen.paint(Tone::dim, "where the time went") + "\n";
    for (const HotLine& hot : lines)
        text += fmt::format("    {:>3}%  {}", hot.percent,
                            render_source_line(hot.place, hot.source_line, screen));
    return text;
}

}  // namespace

std::string render_input(const Evidence& evidence, const Screen& screen, Extent extent) {
    constexpr std::size_t shown_whole = 12;
    constexpr std::size_t shown_start = 3;
    Strings lines = split_lines(evidence.input);
    std::string dataset;
    if (const auto& failed = evidence.dataset)
        dataset =
            "  " +
            screen.paint(Tone::dim, fmt::format("input of dataset {} of {}", failed->number, failed->count)) +
            "\n" + render_block(failed->input, 4, 24);
    const bool is_whole = evidence.input_size == static_cast<Bytes>(evidence.input.size()) &&
                          (extent == Extent::whole || (lines.size() <= shown_whole && !evidence.dataset));
    if (is_whole)
        return "  " + screen.paint(Tone::dim, lines.empty() ? "input (empty)" : "input") + "\n" +
               render_block(evidence.input, 4, SIZE_MAX, SIZE_MAX) + dataset;
    if (evidence.dataset) return dataset;
    lines.resize(std::min(lines.size(), shown_start));
    for (std::string& line : lines) line = clip(line, 70);
    return "  " + screen.paint(Tone::dim, "input (the start of " + format_size(evidence.input_size) + ")") +
           "\n" + render_block(join(lines, "\n"), 4, shown_start);
}

std::string render_findings(const Evidence& evidence, const Screen& screen, Extent extent) {
    std::string text = render_difference(evidence, screen);
    const auto add = [&](const char* title, const std::string& block, std::size_t brief_lines) {
        if (trim(block).empty()) return;
        text += fmt::format("  {}\n{}", screen.paint(Tone::dim, title),
                            extent == Extent::whole ? render_block(block, 4, SIZE_MAX, SIZE_MAX)
                                                    : render_block(block, 4, brief_lines));
    };
    add("expected", evidence.answer, 12);
    add("output", evidence.output, 12);
    add("dialogue (< to the solution, > from it)", evidence.dialogue, 24);
    add("standard error", evidence.error_output, 16);
    text += render_hot_lines(evidence.hot_lines, screen);
    return evidence.diagnosis ? text + render_diagnosis(*evidence.diagnosis, screen) : text;
}

std::string render_suggestion(const Suggestion& suggestion, const Screen& screen, bool can_remember) {
    if (suggestion.checker.empty()) return "  " + screen.paint(Tone::dim, suggestion.reason) + "\n";
    return fmt::format("  {} --checker {}{}\n", screen.paint(Tone::dim, suggestion.reason + ":"),
                       suggestion.checker, can_remember ? " --remember" : "");
}

std::string render_compilation(const std::string& name, const std::string& error, const std::string& warnings,
                               const Screen& screen) {
    const std::string subject = screen.paint(Tone::bold, name + ":") + " ";
    if (!error.empty())
        return subject + screen.paint(Tone::bad, "CE") + ", it does not compile\n" +
               render_block(error, 2, screen.width > 0 ? 12 : 40);
    if (trim(warnings).empty()) return "";
    return subject + screen.paint(Tone::warning, "the compiler warns") + "\n" + render_block(warnings, 2, 60);
}

}  // namespace grader::report
