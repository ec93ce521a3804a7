#include "builtin/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "base/printable.hpp"
#include "builtin/cursor.hpp"

namespace grader::builtin {
namespace {

constexpr std::size_t context_lines = 2;
constexpr Bytes shown_before = 24;
constexpr std::size_t shown_per_line = 48;

bool continues_character(int byte) {
    return (byte & 0xc0) == 0x80;
}

void back_to_character(Cursor& cursor) {
    for (int steps = 0; steps < 3 && cursor.offset() > 0 && cursor.peek() != Cursor::end &&
                        continues_character(cursor.peek());
         ++steps) {
        cursor.seek(cursor.offset() - 1);
    }
}

// Leaves the cursor at the start of the next line.
std::string take_clipped_line(Cursor& cursor) {
    std::string line;
    for (; cursor.peek() != Cursor::end && cursor.peek() != '\n'; cursor.advance()) {
        if (line.size() < shown_per_line + 4) line += static_cast<char>(cursor.peek());
    }
    if (cursor.take('\n') && line.ends_with('\r')) line.pop_back();
    return clip(line, shown_per_line);
}

Excerpt excerpt_at(const Data& text, Bytes offset) {
    Cursor cursor(text);
    cursor.seek(offset);
    back_to_character(cursor);
    offset = cursor.offset();

    Excerpt excerpt{.line = 1, .column = 1};
    std::deque<Bytes> line_starts{0};
    for (cursor.seek(0); cursor.offset() < offset; cursor.advance()) {
        const int byte = cursor.peek();
        if (!continues_character(byte)) ++excerpt.column;
        if (byte != '\n') continue;
        ++excerpt.line;
        excerpt.column = 1;
        line_starts.push_back(cursor.offset() + 1);
        if (line_starts.size() > context_lines + 1) line_starts.pop_front();
    }

    excerpt.first_line = excerpt.line + 1 - static_cast<std::int64_t>(line_starts.size());
    cursor.seek(line_starts.front());
    while (cursor.offset() < line_starts.back()) excerpt.lines.push_back(take_clipped_line(cursor));

    const bool is_cut = offset - line_starts.back() > shown_before;
    if (is_cut) {
        cursor.seek(offset - shown_before);
        back_to_character(cursor);
    }
    const std::string prefix = is_cut ? "..." : "";
    excerpt.marker = prefix.size() + static_cast<std::size_t>(offset - cursor.offset());
    for (std::size_t i = 0; i <= context_lines && cursor.peek() != Cursor::end; ++i) {
        excerpt.lines.push_back((i == 0 ? prefix : "") + take_clipped_line(cursor));
    }
    excerpt.reaches_end = cursor.peek() == Cursor::end;
    return excerpt;
}

// The word around `offset`, or the kind of white space there.
std::string describe_at(const Data& text, Bytes offset, bool include_word_before) {
    const Bytes start = std::max<Bytes>(offset - shown_before, 0);
    const std::string around = text.read(start, 2 * shown_before + 8);
    const auto here = static_cast<std::size_t>(offset - start);
    std::size_t first = here;
    std::size_t last = here;
    while (last < around.size() && !is_space(around[last])) ++last;
    while ((last > here || include_word_before) && first > 0 && !is_space(around[first - 1])) --first;
    if (first < last) {
        const bool is_cut = first == 0 && start > 0;
        while (is_cut && first < here && continues_character(around[first])) ++first;
        return in_quotes((is_cut ? "..." : "") +
                         clip(around.substr(first, last - first), here - first + shown_before));
    }
    if (here == around.size()) return "the end of the output";
    if (around[here] == '\n' || around.substr(here, 2) == "\r\n") return "the end of the line";
    return around[here] == ' ' ? "a space" : in_quotes(around.substr(here, 1));
}

// Pages and word processors put these where a program prints ASCII, and they look the same.
std::string lookalike_in(std::string_view word) {
    while (!word.empty()) {
        const std::int32_t code = take_character(word).code;
        const auto is_in = [&](int first, int last) { return code >= first && code <= last; };
        const char* kind = code == 0xa0 || code == 0x202f                              ? "a no-break space"
                           : is_in(0x2000, 0x200a) || code == 0x205f || code == 0x3000 ? "a special space"
                           : is_in(0x2010, 0x2015) || code == 0x2212                   ? "a special dash"
                           : is_in(0x2018, 0x201d)                                     ? "a curly quote"
                           : is_in(0xff01, 0xff5e) ? "a full-width character"
                                                   : nullptr;
        if (kind != nullptr) return fmt::format("{} (U+{:04X})", kind, code);
    }
    return "";
}

std::string with_lookalike(const std::string& word, const std::string& other) {
    const std::string own = lookalike_in(word);
    return own.empty() || own == lookalike_in(other) ? word : word + " with " + own;
}

std::string hint(const Data& expected, const Data& found, Comparison comparison, Check& result) {
    if (found.size() == 0) return " (nothing was printed)";
    if (comparison.mode >= Comparison::Mode::unordered_lines) return " (the order does not matter)";
    if (comparison.mode == Comparison::Mode::numbers) return "";
    const bool forgives_spaces =
        comparison.mode == Comparison::Mode::line_tokens || comparison.mode == Comparison::Mode::filled_lines;
    const auto accepts = [&](const char* name) {
        if (!compare(expected, found, comparison)) result.accepted_by = name;
        return !result.accepted_by.empty();
    };
    comparison.mode = Comparison::Mode::tokens;
    comparison.exact_spaces = false;
    if (accepts("tokens"))
        return forgives_spaces ? " (only the line breaks differ)" : " (only white space differs)";
    comparison.ignore_case = true;
    if (accepts("ignore-case")) return " (only letter case differs)";
    // The words may be part of the answer, so only a teacher is told of this one.
    comparison = parse_comparison("numbers").value_or(comparison);
    accepts("numbers");
    return "";
}

std::int64_t lines_in(const Data& text) {
    return line_count(text) + (text.size() > 0 && text.read(text.size() - 1, 1) != "\n" ? 1 : 0);
}

// Empty where the excerpts show it all, or where the two are broken into lines in different ways.
std::string extent(const Data& expected, const Data& found, Comparison comparison, const Difference& first) {
    const std::int64_t expected_lines = lines_in(expected);
    const std::int64_t found_lines = lines_in(found);
    const std::int64_t lines = std::max(expected_lines, found_lines);
    if (found.size() == 0 || comparison.mode > Comparison::Mode::bytes ||
        lines <= std::int64_t{context_lines} + 1)
        return "";
    if (comparison.mode == Comparison::Mode::tokens) {
        comparison.mode = Comparison::Mode::line_tokens;
        if (compare(expected, found, comparison).value_or(Difference{}).found != first.found) return "";
    }
    const std::int64_t differing = count_differing_lines(expected, found, comparison);
    const auto counted = [](std::int64_t count) {
        return count_of(static_cast<std::uint64_t>(count), "line");
    };
    return fmt::format(
        "\n{} of {} {}{}", split_words(counted(differing)).front(), counted(lines),
        differing == 1 ? "differs" : "differ",
        expected_lines == found_lines
            ? ""
            : fmt::format(" (expected {}, found {})", counted(expected_lines), counted(found_lines)));
}

// Where one side's word goes on, both are shown as words: "12" against "123", not the line's end against "3".
bool is_inside_word(const Data& text, Bytes offset) {
    const std::string next = text.read(offset, 1);
    return offset > 0 && !next.empty() && !is_space(next[0]) && !is_space(text.read(offset - 1, 1)[0]);
}

}  // namespace

Check check(const Data& expected, const Data& found, const Comparison& comparison) {
    const auto difference = compare(expected, found, comparison);
    if (!difference) return {};
    Check result{.accepted = false,
                 .expected = excerpt_at(expected, difference->expected),
                 .found = excerpt_at(found, difference->found)};
    const bool in_word =
        is_inside_word(expected, difference->expected) || is_inside_word(found, difference->found);
    const std::string wanted = describe_at(expected, difference->expected, in_word);
    const std::string given = describe_at(found, difference->found, in_word);
    result.message = fmt::format("line {}, column {}: expected {}, found {}{}{}", result.found.line,
                                 result.found.column, with_lookalike(wanted, given),
                                 with_lookalike(given, wanted), hint(expected, found, comparison, result),
                                 extent(expected, found, comparison, *difference));
    return result;
}

}  // namespace grader::builtin
