// Strings as data. For strings on a screen see printable.hpp.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/lists.hpp"

namespace grader {

using Strings = std::vector<std::string>;

constexpr bool is_space(int letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

constexpr bool is_digit(int letter) {
    return letter >= '0' && letter <= '9';
}

constexpr char to_lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

constexpr bool is_letter(char letter) {
    return to_lower(letter) >= 'a' && to_lower(letter) <= 'z';
}

constexpr bool is_identifier_letter(char letter) {
    return is_letter(letter) || is_digit(letter) || letter == '_';
}

constexpr bool contains_text(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts);

std::string lowercase(std::string_view text);
std::string_view trim(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
// Each pair is a text and what takes its place.
using Substitutions = std::vector<std::pair<std::string, std::string>>;
std::string substitute(std::string text, const Substitutions& substitutions);

std::string join(const Strings& parts, std::string_view separator);
Strings split(std::string_view text, char separator);
Strings split_lines(std::string_view text);  // a last newline starts no line
Strings split_words(std::string_view text);
std::string first_line(std::string_view text);  // that is not blank, trimmed

// Whether `word` is among these, which single spaces separate.
bool is_among(std::string_view word, std::string_view words);

// How a backslash is read outside single quotes.
enum class Escapes : std::uint8_t {
    none,    // as itself, for Windows paths
    python,  // as by shlex.split
    shell,
};

// Words as a shell would split them, with quotes but without expansion.
struct QuotedWords {
    Strings words;
    bool is_left_open = false;  // a quote is, or in Python's way an escape
};
QuotedWords split_quoted(std::string_view text, Escapes escapes);

// Digits alone, of any length.
bool is_number(std::string_view text);

std::optional<std::int64_t> parse_integer(std::string_view text);

// Plain decimal notation within the range of a double: no nan, inf or hexadecimal.
std::optional<long double> parse_decimal(std::string_view text);

// Digits compare as numbers: "2" before "10". A total order.
bool natural_less(std::string_view left, std::string_view right);

// `*`, `?` and `[a-z]`, as in a shell, except that `*` also matches a slash.
bool glob_matches(const std::string& pattern, const std::string& name);

// "; did you mean "x"?" for the nearest candidate; empty if none is near.
std::string did_you_mean(std::string_view word, const Strings& candidates);

std::string format_count(std::int64_t count);  // "10,000"

// "1 test", "10,000 tests".
std::string count_of(std::uint64_t count, std::string_view noun);

}  // namespace grader
