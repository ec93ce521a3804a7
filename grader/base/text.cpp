#include "base/text.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <cfloat>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <system_error>

namespace grader {
namespace {

std::string_view take_digits(std::string_view& text) {
    std::size_t length = 0;
    while (length < text.size() && is_digit(text[length])) ++length;
    const std::string_view digits = text.substr(0, length);
    text.remove_prefix(length);
    return digits;
}

bool take_one_of(std::string_view& text, std::string_view letters) {
    if (text.empty() || !contains(letters, text.front())) return false;
    text.remove_prefix(1);
    return true;
}

std::size_t edit_distance(std::string_view left, std::string_view right) {
    std::vector<std::size_t> row(right.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : left) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (to_lower(letter) == to_lower(right[i - 1]) ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return text.find(part) != text.npos; });
}

std::string lowercase(std::string_view text) {
    std::string result(text);
    for (char& letter : result) letter = to_lower(letter);
    return result;
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t found = 0; (found = text.find(from)) != std::string_view::npos;) {
        result.append(text.substr(0, found)).append(to);
        text.remove_prefix(found + from.size());
    }
    return result.append(text);
}

std::string substitute(std::string text, const Substitutions& substitutions) {
    for (const auto& [from, to] : substitutions) text = replace_all(text, from, to);
    return text;
}

std::string join(const Strings& parts, std::string_view separator) {
    std::string result;
    for (const std::string& part : parts) result.append(&part == parts.data() ? "" : separator).append(part);
    return result;
}

Strings split(std::string_view text, char separator) {
    Strings parts;
    for (std::size_t found = 0; (found = text.find(separator)) != std::string_view::npos;) {
        parts.emplace_back(text.substr(0, found));
        text.remove_prefix(found + 1);
    }
    parts.emplace_back(text);
    return parts;
}

Strings split_lines(std::string_view text) {
    Strings lines = split(text, '\n');
    if (lines.back().empty()) lines.pop_back();
    return lines;
}

Strings split_words(std::string_view text) {
    Strings words;
    while (!(text = trim(text)).empty()) {
        words.emplace_back(text.begin(), std::find_if(text.begin(), text.end(), is_space));
        text.remove_prefix(words.back().size());
    }
    return words;
}

bool is_among(std::string_view word, std::string_view words) {
    for (std::size_t start = 0; start < words.size();) {
        const std::size_t end = std::min(words.find(' ', start), words.size());
        if (words.substr(start, end - start) == word) return true;
        start = end + 1;
    }
    return false;
}

std::string first_line(std::string_view text) {
    text = trim(text);
    return std::string(trim(text.substr(0, text.find('\n'))));
}

QuotedWords split_quoted(std::string_view text, Escapes escapes) {
    const std::string_view escaped_in_quotes = escapes == Escapes::shell ? "\"\\$`" : "\"\\";
    Strings words;
    bool is_in_word = false;
    char quote = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        if (quote == 0 && is_space(letter)) {
            is_in_word = false;
            continue;
        }
        if (!is_in_word) words.emplace_back();
        is_in_word = true;
        const bool may_escape = letter == '\\' && escapes != Escapes::none && quote != '\'';
        const bool is_last = i + 1 == text.size();
        if (may_escape && is_last && escapes == Escapes::python) return {words, true};
        if (may_escape && !is_last && (quote == 0 || contains(escaped_in_quotes, text[i + 1]))) {
            words.back() += text[++i];
        } else if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
            quote = quote == 0 ? letter : '\0';
        } else {
            words.back() += letter;
        }
    }
    return {words, quote != 0};
}

bool is_number(std::string_view text) {
    return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
}

std::optional<long double> parse_decimal(std::string_view text) {
    std::string_view rest = text;
    take_one_of(rest, "+-");
    std::size_t digits = take_digits(rest).size();
    if (take_one_of(rest, ".")) digits += take_digits(rest).size();
    if (take_one_of(rest, "eE")) {
        take_one_of(rest, "+-");
        if (take_digits(rest).empty()) return std::nullopt;
    }
    if (digits == 0 || !rest.empty()) return std::nullopt;
    const long double value = std::strtold(std::string(text).c_str(), nullptr);
    if (std::fabs(value) > DBL_MAX) return std::nullopt;
    return value;
}

bool natural_less(std::string_view left, std::string_view right) {
    const auto take_number = [](std::string_view& text) {
        std::string_view digits = take_digits(text);
        while (digits.starts_with('0')) digits.remove_prefix(1);
        return std::pair(digits.size(), digits);
    };
    std::string_view one = left;
    std::string_view other = right;
    while (!one.empty() && !other.empty()) {
        if (is_digit(one.front()) && is_digit(other.front())) {
            const auto left_number = take_number(one);
            const auto right_number = take_number(other);
            if (left_number != right_number) return left_number < right_number;
        } else if (one.front() != other.front()) {
            return one < other;
        } else {
            one.remove_prefix(1);
            other.remove_prefix(1);
        }
    }
    return one.empty() && other.empty() ? left < right : one.empty();
}

bool glob_matches(const std::string& pattern, const std::string& name) {
    return pattern == name || ::fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

std::string did_you_mean(std::string_view word, const Strings& candidates) {
    constexpr std::size_t compared = 100;
    word = word.substr(0, compared);
    const std::string* nearest = nullptr;
    std::pair<bool, std::size_t> best;
    for (const std::string& candidate : candidates) {
        // "time_limit" is meant to be "time_limit_ms", however short the other candidates are.
        const bool overlaps = word.size() > 2 && (candidate.find(word) != std::string::npos ||
                                                  (candidate.size() > 2 && word.starts_with(candidate)));
        const std::size_t distance = edit_distance(word, std::string_view(candidate).substr(0, compared));
        const bool is_near =
            distance <= std::max<std::size_t>(std::min(word.size(), candidate.size()) / 3, 2) &&
            distance < std::max(word.size(), candidate.size());
        if (!overlaps && !is_near) continue;
        const std::pair rank(!overlaps && distance > 2, distance);
        if (nearest == nullptr || rank < best) {
            nearest = &candidate;
            best = rank;
        }
    }
    return nearest == nullptr ? "" : "; did you mean \"" + *nearest + "\"?";
}

std::string format_count(std::int64_t count) {
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    return digits;
}

std::string count_of(std::uint64_t count, std::string_view noun) {
    return format_count(static_cast<std::int64_t>(count))
        .append(" ")
        .append(noun)
        .append(count == 1 ? "" : "s");
}

}  // namespace grader
