#include "mutate/numbers.hpp"

#include <charconv>
#include <cstdint>
#include <string>
#include <system_error>

namespace grader::mutate {
namespace {

// An infinity that is too low, or a tolerance that is too wide.
Strings mistaken_powers(const std::string& literal) {
    const std::size_t mark = literal.find('e');
    const auto exponent = parse_integer(replace_all(literal.substr(mark + 1), "+", ""));
    if (!exponent || (*exponent >= -3 && *exponent <= 0)) return {};
    const std::int64_t mistaken = *exponent < 0 ? -3 : *exponent > 9 ? 9 : *exponent - 1;
    return {literal.substr(0, mark + 1) + std::to_string(mistaken)};
}

}  // namespace

Strings mistaken_numbers(std::string_view literal, bool is_size) {
    constexpr std::int64_t large = 1000;
    constexpr std::int64_t billion = 1'000'000'000;
    const std::string plain = substitute(lowercase(literal), {{"'", ""}, {"_", ""}});
    const bool is_hexadecimal = plain.starts_with("0x");
    if (!is_hexadecimal && contains(plain, 'e')) return mistaken_powers(plain);
    std::int64_t value = 0;
    const auto [rest, error] = std::from_chars(plain.data() + (is_hexadecimal ? 2 : 0),
                                               plain.data() + plain.size(), value, is_hexadecimal ? 16 : 10);
    const std::string_view tail = rest;
    if (error != std::errc() || tail.find_first_not_of("ul") != std::string_view::npos) return {};

    const std::string suffix(literal.substr(literal.size() - tail.size()));
    const auto written = [&](std::int64_t number) { return std::to_string(number) + suffix; };
    if (value > 4 * billion) return {written(billion)};
    if (is_size && value < 2) return {};
    if (is_size) return value > 20 ? Strings{written(value / 2)} : Strings{written(value - 1)};
    if (value >= large) return {written(value - 1), written(value / 10)};
    Strings numbers{written(value + 1)};
    if (value > 0) numbers.push_back(written(value - 1));
    if (value > 0 && contains(tail, 'l')) numbers.push_back(std::to_string(value));
    return numbers;
}

}  // namespace grader::mutate
