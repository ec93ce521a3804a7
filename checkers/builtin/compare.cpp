// Every mode runs over equal bytes at memory speed, and applies its own rule only where the two differ.
#include "builtin/compare.hpp"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstring>
#include <map>
#include <utility>

#include "builtin/cursor.hpp"
#include "builtin/numbers.hpp"

namespace grader::builtin {
namespace {

std::size_t common_prefix(std::string_view left, std::string_view right) {
    const std::size_t size = std::min(left.size(), right.size());
    constexpr std::size_t block = 1024;
    std::size_t same = 0;
    for (; same + sizeof(std::uint64_t) <= size; same += sizeof(std::uint64_t)) {
        std::uint64_t words[2];
        std::memcpy(&words[0], left.data() + same, sizeof(std::uint64_t));
        std::memcpy(&words[1], right.data() + same, sizeof(std::uint64_t));
        if (words[0] != words[1])
            return same + static_cast<std::size_t>(std::countr_zero(words[0] ^ words[1]) / 8);
        // After a stretch of equal words, more are likely.
        if (same != 64) continue;
        while (same + block + sizeof(std::uint64_t) <= size &&
               std::memcmp(left.data() + same, right.data() + same, block) == 0) {
            same += block;
        }
    }
    while (same < size && left[same] == right[same]) ++same;
    return same;
}

bool ends_token(int letter) {
    return letter == Cursor::end || is_space(letter);
}

bool is_within_tolerance(long double expected, long double found, const Comparison& rule) {
    const long double allowed = std::max(rule.absolute_tolerance.value_or(0),
                                         rule.relative_tolerance.value_or(0) * std::fabs(expected));
    // Decimal fractions are not exact in binary, and a value right on the bound must pass.
    const long double slack = allowed == 0 ? 0 : 2 * LDBL_EPSILON * (std::fabs(expected) + allowed);
    return std::fabs(expected - found) <= allowed + slack;
}

std::optional<long double> take_number(Cursor& cursor) {
    std::string token;
    while (!ends_token(cursor.peek()) && static_cast<Bytes>(token.size()) <= longest_number) {
        token += static_cast<char>(cursor.peek());
        cursor.advance();
    }
    return static_cast<Bytes>(token.size()) > longest_number ? std::nullopt : parse_decimal(token);
}

bool is_at_integer(Cursor& cursor) {
    const Bytes start = cursor.offset();
    cursor.skip_while([](int letter) { return is_digit(letter) || letter == '-' || letter == '+'; });
    const bool is_whole = ends_token(cursor.peek());
    cursor.seek(start);
    return is_whole;
}

void skip_line(Cursor& cursor) {
    cursor.skip_while([](int letter) { return letter != '\n'; });
    cursor.take('\n');
}

bool is_line_break(int letter) {
    return letter == '\n' || letter == '\r';
}

// The white space between two tokens, or at either end of a text.
struct Gap {
    bool breaks_line = false;
    std::int64_t lines_of_spaces = 0;
};

Gap take_gap(Cursor& cursor, bool starts_text) {
    Gap gap{.breaks_line = starts_text};
    bool has_spaces = false;
    for (;; cursor.advance()) {
        const int letter = cursor.peek();
        if (!ends_token(letter)) return gap;
        if (letter != Cursor::end && !is_line_break(letter)) {
            has_spaces = true;
            continue;
        }
        if (std::exchange(has_spaces, false) && gap.breaks_line) ++gap.lines_of_spaces;
        gap.breaks_line = true;
        if (letter == Cursor::end) return gap;
    }
}

// The next line, token or letter of a text whose order does not matter, and where it starts.
std::optional<std::pair<std::string, Bytes>> take_item(Cursor& cursor, Comparison::Mode mode) {
    const auto is_divider = [&](int letter) {
        return mode == Comparison::Mode::unordered_lines ? is_line_break(letter) : is_space(letter);
    };
    cursor.skip_while(is_divider);
    if (cursor.peek() == Cursor::end) return std::nullopt;
    const Bytes start = cursor.offset();
    std::string item;
    while (cursor.peek() != Cursor::end && !is_divider(cursor.peek())) {
        item += static_cast<char>(cursor.peek());
        cursor.advance();
        if (mode == Comparison::Mode::unordered_letters) return std::pair{lowercase(item), start};
    }
    return std::pair{join(split_words(item), " "), start};
}

// Points at an item that is missing and at one that is too many.
std::optional<Difference> compare_unordered(Cursor expected, Cursor found, Comparison::Mode mode) {
    struct Tally {
        std::int64_t missing = 0;
        Bytes first_at = 0;
    };
    std::map<std::string, Tally> wanted;
    while (const auto item = take_item(expected, mode))
        ++wanted.try_emplace(item->first, Tally{0, item->second}).first->second.missing;
    std::optional<Bytes> surplus;
    while (const auto item = take_item(found, mode)) {
        const auto known = wanted.find(item->first);
        if ((known == wanted.end() || --known->second.missing < 0) && !surplus) surplus = item->second;
    }
    Difference difference{expected.offset(), surplus.value_or(found.offset())};
    for (const auto& [item, tally] : wanted) {
        if (tally.missing > 0) difference.expected = std::min(difference.expected, tally.first_at);
    }
    return surplus || difference.expected < expected.offset() ? std::optional(difference) : std::nullopt;
}

class Comparer {
public:
    Comparer(const Data& expected, const Data& found, const Comparison& rule)
        : expected_(expected), found_(found), rule_(rule) {
        for (Cursor* cursor : {&expected_, &found_}) {
            if (!rule.keeps_byte_order_mark && rule.mode != Comparison::Mode::bytes &&
                cursor->ahead().starts_with("\xef\xbb\xbf"))
                cursor->advance(3);
        }
        start_ = expected_.offset();
    }

    std::optional<Difference> run() {
        while (true) {
            const std::string_view left = expected_.ahead();
            const std::string_view right = found_.ahead();
            if (left.empty() && right.empty()) return std::nullopt;
            const std::size_t same = common_prefix(left, right);
            expected_.advance(same);
            found_.advance(same);
            if (same > 0 && (same == left.size() || same == right.size())) continue;
            mark_difference();
            if (!forgive()) return difference_;
        }
    }

    std::int64_t count_differing_lines() {
        std::int64_t count = 0;
        while (expected_.peek() != Cursor::end && found_.peek() != Cursor::end && run()) {
            ++count;
            expected_.seek(difference_.expected);
            found_.seek(difference_.found);
            skip_line(expected_);
            skip_line(found_);
        }
        for (Cursor* longer : {&expected_, &found_}) {
            for (longer->skip_while(is_space); longer->peek() != Cursor::end; longer->skip_while(is_space)) {
                ++count;
                skip_line(*longer);
            }
        }
        return count;
    }

private:
    void mark_difference() { difference_ = {expected_.offset(), found_.offset()}; }

    int last_common_byte() { return expected_.offset() == start_ ? Cursor::end : expected_.peek_back(); }

    // Moves past a difference that does not matter, or returns false.
    bool forgive() {
        switch (rule_.mode) {
            case Comparison::Mode::exact: return forgive_line_end();
            case Comparison::Mode::lines: return forgive_trailing_space();
            case Comparison::Mode::bytes: return false;
            case Comparison::Mode::stripped_lines: return forgive_spaces_before_break();
            case Comparison::Mode::filled_lines:
            case Comparison::Mode::nonempty_lines:
                return is_between_tokens() ? forgive_gap() : forgive_number();
            default:
                return is_between_tokens() ? !rule_.exact_spaces && forgive_token_space()
                                           : forgive_letter_case() || forgive_number();
        }
    }

    bool forgive_line_end() {
        const int before = last_common_byte();
        // A CR that both share must be data on both sides, not half of one side's CRLF.
        if (before == '\r' && (expected_.peek() == '\n' || found_.peek() == '\n')) return false;
        int line_ends = 0;
        for (Cursor* cursor : {&expected_, &found_}) {
            const bool carriage_return = cursor->take('\r');
            const bool newline = cursor->take('\n');
            if (carriage_return && !newline) return false;
            line_ends += newline ? 1 : 0;
        }
        return line_ends == 2 ||
               (before != '\n' && expected_.peek() == Cursor::end && found_.peek() == Cursor::end);
    }

    bool forgive_trailing_space() {
        const auto is_blank = [](int letter) { return letter == ' ' || letter == '\t' || letter == '\r'; };
        expected_.skip_while(is_blank);
        found_.skip_while(is_blank);
        if (expected_.peek() == '\n' && found_.peek() == '\n') return true;
        if (expected_.peek() != Cursor::end && found_.peek() != Cursor::end) return false;
        const auto is_filler = [&](int letter) { return is_blank(letter) || letter == '\n'; };
        const bool line_is_over =
            is_filler(last_common_byte()) || (ends_token(expected_.peek()) && ends_token(found_.peek()));
        expected_.skip_while(is_filler);
        found_.skip_while(is_filler);
        if (line_is_over) mark_difference();
        return expected_.peek() == Cursor::end && found_.peek() == Cursor::end;
    }

    bool forgive_spaces_before_break() {
        for (Cursor* cursor : {&expected_, &found_})
            cursor->skip_while([](int letter) { return is_space(letter) && !is_line_break(letter); });
        if (!is_line_break(expected_.peek()) || !is_line_break(found_.peek()))
            return expected_.peek() == Cursor::end && found_.peek() == Cursor::end;
        expected_.advance();
        found_.advance();
        return true;
    }

    bool forgive_gap() {
        while (last_common_byte() != Cursor::end && is_space(last_common_byte())) {
            expected_.seek(expected_.offset() - 1);
            found_.seek(found_.offset() - 1);
        }
        const bool starts_text = last_common_byte() == Cursor::end;
        const Gap left = take_gap(expected_, starts_text);
        const Gap right = take_gap(found_, starts_text);
        if (left.breaks_line != right.breaks_line ||
            (rule_.mode == Comparison::Mode::nonempty_lines && left.lines_of_spaces != right.lines_of_spaces))
            return false;
        mark_difference();
        return (expected_.peek() == Cursor::end) == (found_.peek() == Cursor::end);
    }

    bool is_between_tokens() {
        const bool left_ends = ends_token(expected_.peek());
        const bool right_ends = ends_token(found_.peek());
        return (left_ends && right_ends) || ((left_ends || right_ends) && ends_token(last_common_byte()));
    }

    bool forgive_token_space() {
        if (rule_.mode == Comparison::Mode::line_tokens) {
            for (Cursor* cursor : {&expected_, &found_})
                cursor->skip_while([](int letter) { return letter != '\n' && is_space(letter); });
            mark_difference();
            if (expected_.peek() != Cursor::end && found_.peek() != Cursor::end)
                return (expected_.peek() == '\n') == (found_.peek() == '\n');
        }
        expected_.skip_while(is_space);
        found_.skip_while(is_space);
        mark_difference();
        return (expected_.peek() == Cursor::end) == (found_.peek() == Cursor::end);
    }

    bool forgive_letter_case() {
        const int left = expected_.peek();
        const int right = found_.peek();
        if (!rule_.ignore_case || left == Cursor::end || right == Cursor::end) return false;
        if (to_lower(static_cast<char>(left)) != to_lower(static_cast<char>(right))) return false;
        expected_.advance();
        found_.advance();
        return true;
    }

    bool forgive_number() {
        if (!rule_.absolute_tolerance && !rule_.relative_tolerance) return false;
        Bytes shared = 0;
        for (; !ends_token(last_common_byte()); ++shared) {
            if (shared > longest_number) return false;
            expected_.seek(expected_.offset() - 1);
        }
        found_.seek(found_.offset() - shared);
        mark_difference();
        if (rule_.exact_integers && is_at_integer(expected_)) return false;
        const auto expected = take_number(expected_);
        const auto found = take_number(found_);
        return expected && found && is_within_tolerance(*expected, *found, rule_);
    }

    Cursor expected_;
    Cursor found_;
    const Comparison& rule_;
    Bytes start_ = 0;  // of the expected text, after any byte order mark
    Difference difference_;
};

// An integer has no error in proportion to its size, and may be too long for any floating type.
bool is_same_number(std::string_view expected, std::string_view found, Comparison rule) {
    if (static_cast<Bytes>(std::max(expected.size(), found.size())) > longest_number) return false;
    const auto is_integer = [](std::string_view text) { return text.find_first_of(".eE") == text.npos; };
    const auto digits_of = [](std::string_view text) {
        return text.substr(std::min(text.find_first_not_of("-0"), text.size()));
    };
    if (is_integer(expected) && is_integer(found))
        return digits_of(expected) == digits_of(found) &&
               (digits_of(found).empty() || expected.starts_with('-') == found.starts_with('-'));
    if (is_integer(expected)) rule.relative_tolerance.reset();
    const auto left = parse_decimal(expected);
    const auto right = parse_decimal(found);
    return left && right ? is_within_tolerance(*left, *right, rule) : expected == found;
}

// A number in one of the output's labels never stands for a result, and never counts against it.
std::optional<Difference> compare_numbers(const Data& expected, const Data& found, const Comparison& rule) {
    NumberReader answer(expected);
    NumberReader output(found);
    auto wanted = answer.next();
    // Otherwise any words would pass.
    if (!wanted) return Comparer(expected, found, {.mode = Comparison::Mode::tokens}).run();
    while (const auto given = output.next()) {
        if (wanted && (wanted->is_in_label || !given->is_in_label) &&
            is_same_number(wanted->text, given->text, rule)) {
            wanted = answer.next();
        } else if (!given->is_in_label) {
            return Difference{wanted ? wanted->offset : answer.offset(), given->offset};
        }
    }
    return wanted ? std::optional(Difference{wanted->offset, output.offset()}) : std::nullopt;
}

}  // namespace

std::optional<Difference> compare(const Data& expected, const Data& found, const Comparison& comparison) {
    if (comparison.mode == Comparison::Mode::numbers) return compare_numbers(expected, found, comparison);
    if (comparison.mode >= Comparison::Mode::unordered_lines)
        return compare_unordered(Cursor(expected), Cursor(found), comparison.mode);
    return Comparer(expected, found, comparison).run();
}

std::int64_t count_differing_lines(const Data& expected, const Data& found, const Comparison& comparison) {
    return Comparer(expected, found, comparison).count_differing_lines();
}

}  // namespace grader::builtin
