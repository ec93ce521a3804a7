#include <fmt/format.h>

#include <algorithm>

#include "spec/describe.hpp"
#include "spec/reader.hpp"

namespace grader::spec {
namespace {

bool is_alphanumeric(char letter) {
    return is_digit(letter) || is_letter(letter);
}

std::string choices_of(const Column& column) {
    constexpr std::size_t max_choices = 6;
    Strings words;
    for (const Cell& cell : column.cells) {
        if (contains(cell.text, ' ') || !is_alphanumeric(cell.text[0]) || is_digit(cell.text[0])) return "";
        const std::string word = as_literal(cell.text);
        if (!contains(words, word)) words.push_back(word);
        if (words.size() > max_choices) return "";
    }
    const bool recur =
        column.cells.size() >= 2 * words.size() || (column.cells.size() > words.size() && column.token > 0);
    const bool is_grid = column.seen.count() == 1 && column.seen.high > 4;
    return recur && !is_grid && column.seen.high > 1 && column.seen.high <= 12 ? "(" + join(words, "|") + ")"
                                                                               : "";
}

std::string reals_of(const Column& column) {
    const std::string_view first = column.cells[0].text;
    if (!contains(first, '.') || column.seen.high > 18) return "";
    Field real;
    real.decimals = static_cast<int>(first.size() - first.find('.') - 1);
    Range seen = no_range;
    for (const Cell& cell : column.cells) {
        const std::optional<Int> value = read_value(real, cell.text);
        if (!value || real.decimals == 0) return "";
        seen.include(*value);
    }
    std::string text;
    append_value(text, real, seen.low);
    text += "..";
    append_value(text, real, seen.high);
    return text;
}

bool is_big_integer(const Cell& cell) {
    return cell.text.find_first_not_of("0123456789") == none &&
           (cell.text[0] != '0' || cell.text.size() == 1);
}

}  // namespace

// A few letters that recur are taken as the whole alphabet; many, as part of their class.
std::string alphabet_of(const Table& table, const Column& column, Width width) {
    std::size_t uses[256] = {};
    for (const Column& other : table.columns) {
        const bool is_alike =
            !other.is_number && other.seen.high > 3 && column.seen.high > 3 && other.step == column.step;
        if (&other != &column && !is_alike) continue;
        for (const Cell& cell : other.cells) {
            for (const char letter : cell.text) ++uses[static_cast<unsigned char>(letter)];
        }
    }
    std::string text;
    for (const std::string_view range : {"a-z", "A-Z", "0-9"}) {
        std::string letters;
        std::size_t total = 0;
        for (char letter = range[0]; letter <= range[2]; ++letter) {
            total += uses[static_cast<unsigned char>(letter)];
            if (uses[static_cast<unsigned char>(letter)] > 0) letters += letter;
        }
        const std::size_t kinds = letters.size();
        const bool is_small_set =
            kinds <= 4 ? total >= 2 * kinds || column.seen.high == 1 : kinds <= 6 && total >= 8 * kinds;
        const bool is_whole =
            width >= Width::rounded && (kinds > 2 || column.seen.high > 1) && kinds > 0 && !is_small_set;
        text += is_whole ? range : letters;
    }
    for (char letter = ' '; letter <= '~'; ++letter) {
        if (uses[static_cast<unsigned char>(letter)] == 0 || is_alphanumeric(letter)) continue;
        if (contains(std::string_view("\\]-"), letter)) text += '\\';
        text += letter;
    }
    return "[" + text + "]";
}

std::string length_of(const Table& table, const Column& column, Width width) {
    const std::vector<const Column*> earlier = table.visible_from(column);
    // A grid's width is the number that does not count its rows.
    for (const bool of_counts : {false, true}) {
        for (const Column* other : earlier) {
            for (const Int scale : {1, 2}) {
                const auto agrees = [&](const Cell& cell) {
                    return Wide{other->before(cell).value} * scale == cell.value;
                };
                if (other->is_count == of_counts && column.seen.high > scale &&
                    std::ranges::all_of(column.cells, agrees))
                    return (scale == 1 ? "" : "2*") + other->name;
            }
        }
    }
    for (const Column& other : table.columns) {
        if (&other == &column) break;
        const auto agrees = [&](const Cell& cell) { return other.before(cell).value == cell.value; };
        const bool comparable = !other.is_number && !other.is_many && other.key.empty() &&
                                other.seen.count() > 1 && reals_of(other).empty() &&
                                choices_of(other).empty();
        if (comparable && std::ranges::all_of(column.cells, agrees)) return "len(" + other.name + ")";
    }
    const Range seen = column.seen;
    if (seen.count() == 1 && (column.cells.size() > 2 || seen.low == 1)) return std::to_string(seen.low);
    return fmt::format("{}..{}", width == Width::seen ? seen.low : 1,
                       width >= Width::rounded ? rounded_up(seen.high) : seen.high);
}

std::string as_literal(std::string_view word) {
    return '"' + replace_all(replace_all(word, "\\", "\\\\"), "\"", "\\\"") + '"';
}

std::string describe_words(const Table& table, const Column& column, Width width) {
    const std::string length = length_of(table, column, width);
    const bool is_counted = !is_digit(length[0]) || contains(length, '*');
    if (std::string reals = reals_of(column); !reals.empty()) return reals;
    if (std::string choices = choices_of(column); !choices.empty() && !is_counted) return choices;
    std::string letters = alphabet_of(table, column, width);
    const bool has_many_digits = alphabet_of(table, column, Width::rounded) == "[0-9]";
    if (std::ranges::all_of(column.cells, is_balanced, &Cell::text)) letters = "brackets";
    if (has_many_digits && std::ranges::all_of(column.cells, is_big_integer)) letters = "digits";
    return length == "1" && letters[0] == '[' ? letters : letters + "{" + length + "}";
}

bool has_inner_form(const Column& column) {
    if (column.is_number || !reals_of(column).empty()) return false;
    const auto signs_in = [](std::string_view word) {
        std::string signs;
        for (const char letter : word) {
            if (!is_alphanumeric(letter) && letter != ' ') signs += letter;
        }
        return signs;
    };
    const std::string_view first = column.cells[0].text;
    const std::string signs = signs_in(first);
    bool same_signs = !signs.empty() && signs.size() < first.size();
    bool same_frame = signs.size() > 1 && !is_alphanumeric(first[0]) && first[0] != first.back();
    const auto first_sign =
        static_cast<Index>(std::ranges::find_if_not(first, is_alphanumeric) - first.begin());
    bool same_label =
        column.cells.size() > 3 && first_sign > 0 && first_sign < first.size() && first[first_sign] != ' ';
    bool letter_then_digit = true;
    bool all_decimal = true;
    bool all_names = choices_of(column).empty() && column.cells.size() > 1;
    for (const Cell& cell : column.cells) {
        const std::string_view word = cell.text;
        same_signs = same_signs && signs_in(word) == signs;
        same_frame = same_frame && word[0] == first[0] && word.back() == first.back();
        same_label = same_label && word.find(first[first_sign]) == first_sign;
        letter_then_digit = letter_then_digit && word.size() == 2 && !is_digit(word[0]) && is_digit(word[1]);
        all_decimal = all_decimal && parse_decimal(word);
        all_names = all_names && word.size() > 2 && word[0] != to_lower(word[0]) &&
                    word.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 1) == none;
    }
    const auto has_sign = [&](const Cell& cell) { return !signs_in(cell.text).empty(); };
    const bool mixed_reals = all_decimal && std::ranges::any_of(column.cells, has_sign);
    const bool all_balanced = std::ranges::all_of(column.cells, is_balanced, &Cell::text);
    const bool shows_form = column.cells.size() > 1 || (same_signs && std::ranges::any_of(first, is_digit));
    return (shows_form && (same_signs || same_frame || same_label) && !all_balanced) || letter_then_digit ||
           mixed_reals || all_names;
}

}  // namespace grader::spec
