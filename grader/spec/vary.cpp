#include "spec/vary.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "spec/reader.hpp"

namespace grader::spec {
namespace {

struct Span {
    std::size_t start = 0;
    std::size_t size = 0;
};

// The token at or after `at`, or else the first.
Span token_near(std::string_view text, std::size_t at) {
    at = text.find_first_not_of(" \n", at);
    if (at == none) at = text.find_first_not_of(" \n");
    const std::size_t start = text.find_last_of(" \n", at) + 1;
    return {start, text.find_first_of(" \n", at) - start};
}

std::string_view any_token(std::string_view text, Dice& dice) {
    const Span span = token_near(text, dice.index(text.size()));
    return text.substr(span.start, span.size);
}

int class_of(char letter) {
    if (is_digit(letter)) return 0;
    if (letter >= 'a' && letter <= 'z') return 1;
    return letter >= 'A' && letter <= 'Z' ? 2 : 3;
}

Int varied_number(Int value, std::optional<Int> other, Dice& dice) {
    const Int magnitude = saturated(std::max(Wide{value}, -Wide{value}));
    Wide varied = value;
    switch (dice.index(6)) {
        case 0: varied = dice.in({0, 3}); break;
        case 1: varied = dice.in({0, magnitude}); break;
        case 2: varied = other.value_or(value); break;
        case 3: varied = Wide{other.value_or(value)} + dice.in({-1, 1}); break;
        case 4: varied = Wide{value} + dice.in({-10, 10}); break;
        default: varied += dice.chance(50) ? 1 : -1;
    }
    if (value < 0 && dice.chance(50)) varied = -std::max(varied, -varied);
    return saturated(value > 0 ? std::max<Wide>(varied, 1) : std::max<Wide>(varied, value < 0 ? varied : 0));
}

void vary_word(std::string& word, std::string_view other, bool keeps_form, Dice& dice) {
    const std::size_t at = dice.index(word.size());
    const std::size_t length = 1 + dice.index(dice.chance(50) ? 1 : word.size() - at);
    const std::size_t other_at = dice.index(other.size());
    switch (keeps_form ? 0 : dice.index(6)) {
        case 1: word.erase(at, std::min(length, word.size() - 1)); break;
        case 2: word.insert(at, word.substr(at, length)); break;
        case 3: word.insert(dice.index(word.size() + 1), other.substr(other_at, length)); break;
        case 4: word.replace(at, length, other.substr(other_at, length)); break;
        case 5: std::swap(word[at], word[dice.index(word.size())]); break;
        default:
            if (!keeps_form || (class_of(word[at]) == class_of(other[other_at]) && class_of(word[at]) != 3))
                word[at] = other[other_at];
    }
}

}  // namespace

std::string vary(const Strings& samples, bool keeps_form, Dice& dice) {
    const Field integer;
    std::string text = dice.pick(samples);
    for (Int changes = dice.in({1, dice.chance(50) ? 2 : 6}); changes > 0; --changes) {
        const Span span = token_near(text, dice.index(text.size()));
        std::string token = text.substr(span.start, span.size);
        const std::string_view other = any_token(dice.chance(50) ? text : dice.pick(samples), dice);
        if (const std::optional<Int> value = read_value(integer, token)) {
            token = std::to_string(varied_number(*value, read_value(integer, other), dice));
        } else {
            vary_word(token, other, keeps_form, dice);
        }
        text.replace(span.start, span.size, token);
    }
    return text;
}

}  // namespace grader::spec
