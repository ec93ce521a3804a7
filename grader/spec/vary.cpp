#include "spec/vary.hpp"

#include <algorithm>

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

// The token that has the same place in another sample, as far as that can be told.
std::string_view counterpart(std::string_view text, Span span, std::string_view sample) {
    const auto spaces_before =
        std::count_if(text.begin(), text.begin() + static_cast<Int>(span.start), is_space);
    std::size_t at = 0;
    for (Int i = 0; i < spaces_before && at + 1 < sample.size(); ++i)
        at = sample.find_first_of(" \n", at) + 1;
    const Span other = token_near(sample, at);
    return sample.substr(other.start, other.size);
}

// A digit or a lone letter does not grow beyond what was seen in its place, so that times and squares stay
// such.
void vary_within_form(std::string& word, std::string_view other, Dice& dice) {
    const auto letters = static_cast<std::size_t>(std::ranges::count_if(word, is_letter));
    const std::size_t at = dice.index(word.size());
    const char old = word[at];
    if (is_digit(old) || (is_letter(old) && letters == 1)) {
        char first = old == to_lower(old) ? 'a' : 'A';
        if (is_digit(old)) first = '0';
        const bool is_alike =
            at < other.size() && other[at] >= first && other[at] < first + (is_digit(old) ? 10 : 26);
        word[at] = static_cast<char>(dice.in({first, is_alike ? std::max(old, other[at]) : old}));
    } else if (letters == word.size() && std::ranges::all_of(other, is_letter)) {
        word = other;
    }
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

}  // namespace

void vary_word(std::string& word, std::string_view other, Dice& dice) {
    const std::size_t at = dice.index(word.size());
    const std::size_t length = 1 + dice.index(dice.chance(50) ? 1 : word.size() - at);
    const std::size_t other_at = dice.index(other.size());
    switch (dice.index(6)) {
        case 1: word.erase(at, std::min(length, word.size() - 1)); break;
        case 2: word.insert(at, word.substr(at, length)); break;
        case 3: word.insert(dice.index(word.size() + 1), other.substr(other_at, length)); break;
        case 4: word.replace(at, length, other.substr(other_at, length)); break;
        case 5: std::swap(word[at], word[dice.index(word.size())]); break;
        default: word[at] = other[other_at];
    }
}

std::string markers_of(const Strings& samples) {
    std::string markers;
    for (const std::string& sample : samples) {
        if (samples.size() < 2 || !is_digit(sample[0]) || std::ranges::count(sample, '\n') < 2) return "";
    }
    for (char letter = '!'; letter <= '_'; ++letter) {
        const auto has_one = [&](const std::string& sample) {
            const std::size_t at = sample.find(letter);
            return at != none && sample.find(letter, at + 1) == none && token_near(sample, at).size > 2;
        };
        if (!is_digit(letter) && letter != '-' && std::ranges::all_of(samples, has_one)) markers += letter;
    }
    return markers;
}

bool keeps_markers(const Strings& samples, const std::string& input) {
    const std::string markers = markers_of(samples);
    const auto occurs_once = [&](char marker) { return std::ranges::count(input, marker) == 1; };
    return std::ranges::all_of(markers, occurs_once);
}

std::string vary(const Strings& samples, bool keeps_form, Dice& dice) {
    const Field integer;
    std::string text = dice.pick(samples);
    const std::size_t second_line = text.find('\n') + 1;
    const bool has_counts =
        keeps_form && second_line < text.size() && parse_integer(text.substr(0, token_near(text, 0).size));
    const std::size_t fixed = has_counts ? second_line : 0;
    const bool is_maze = keeps_form && !markers_of(samples).empty();
    const Int most = dice.chance(50) ? 2 : 6;
    for (Int changes = dice.in({1, most}); changes > 0; --changes) {
        const std::size_t at = fixed + dice.index(text.size() - fixed - 1);
        if (is_maze) {
            const std::size_t other_at = fixed + dice.index(text.size() - fixed - 1);
            if (!is_space(text[at]) && !is_space(text[other_at])) std::swap(text[at], text[other_at]);
            continue;
        }
        const Span span = token_near(text, at);
        std::string token = text.substr(span.start, span.size);
        const std::string& sample = dice.pick(samples);
        const std::string_view other =
            keeps_form ? counterpart(text, span, sample) : any_token(dice.chance(50) ? text : sample, dice);
        if (const std::optional<Int> value = read_value(integer, token)) {
            token = std::to_string(varied_number(*value, read_value(integer, other), dice));
        } else if (keeps_form) {
            vary_within_form(token, other, dice);
        } else {
            vary_word(token, other, dice);
        }
        text.replace(span.start, span.size, token);
    }
    return text;
}

}  // namespace grader::spec
