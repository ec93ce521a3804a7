#include "builtin/numbers.hpp"

#include <algorithm>
#include <iterator>
#include <string_view>

#include "base/text.hpp"

namespace grader::builtin {
namespace {

constexpr std::string_view minus_sign = "\u2212";

bool is_latin_letter(int letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

bool is_part_of_word(int letter) {
    return is_latin_letter(letter) || letter >= 0x80;
}

bool asks_for_input(std::string_view word) {
    constexpr std::string_view words[] = {"enter",      "input",  "please",   "introduza",
                                          "introduzca", "insira", "ingrese",  "digite",
                                          "entrez",     "saisir", "eingeben", "inserisci"};
    // These are written without spaces around them.
    constexpr std::string_view stems[] = {"입력", "入力", "输入", "ведите"};
    return std::find(std::begin(words), std::end(words), word) != std::end(words) ||
           std::any_of(std::begin(stems), std::end(stems),
                       [&](std::string_view stem) { return word.find(stem) != std::string_view::npos; });
}

// These have other uses, so an answer's numbers beside them still count.
bool may_ask_for_input(std::string_view word) {
    constexpr std::string_view words[] = {"type",   "give",      "insert",   "write", "provide",
                                          "choose", "introduce", "introduz", "geben"};
    return std::find(std::begin(words), std::end(words), word) != std::end(words);
}

}  // namespace

int NumberReader::peek_at(Bytes distance) {
    const Bytes here = cursor_.offset();
    for (Bytes step = 0; step < distance && cursor_.peek() != Cursor::end; ++step) cursor_.advance();
    const int letter = cursor_.peek();
    cursor_.seek(here);
    return letter;
}

void NumberReader::start_phrase() {
    constexpr std::size_t longest_word = 64;
    const Bytes start = cursor_.offset();
    int before = cursor_.peek_back();
    phrase_ = {.starts_line = before == Cursor::end || before == '\n'};
    is_after_word_ = false;
    std::string word;
    for (bool is_over = false; !is_over;) {
        const int letter = cursor_.peek();
        if (is_part_of_word(letter)) {
            if (word.size() < longest_word) word += to_lower(static_cast<char>(letter));
        } else if (!word.empty()) {
            phrase_.has_words = true;
            phrase_.asks = phrase_.asks || asks_for_input(word);
            phrase_.may_ask = phrase_.may_ask || may_ask_for_input(word);
            word.clear();
        }
        if (letter == Cursor::end) break;
        cursor_.advance();
        const bool is_in_clock_time = letter == ':' && is_digit(before) && is_digit(cursor_.peek());
        phrase_.introduces =
            (letter == ':' || letter == '?' || letter == '>') && (phrase_.asks || !is_in_clock_time);
        const bool ends_clause =
            (letter == ',' || letter == ';' || letter == '.' || letter == '!') && is_space(cursor_.peek());
        is_over = letter == '\n' || phrase_.introduces || (ends_clause && !phrase_.asks);
        before = letter;
    }
    phrase_.end = cursor_.offset();
    cursor_.seek(start);
}

// In "3-5" the hyphen is no sign, and in "is...5" the dot is no decimal point.
bool NumberReader::is_at_number() {
    const int letter = cursor_.peek();
    if (is_digit(letter)) return true;
    Bytes sign = letter == '-' ? 1 : 0;
    if (letter == static_cast<unsigned char>(minus_sign[0]) &&
        peek_at(1) == static_cast<unsigned char>(minus_sign[1]) &&
        peek_at(2) == static_cast<unsigned char>(minus_sign[2]))
        sign = 3;
    if (sign == 0 && letter != '.') return false;
    const int before = cursor_.peek_back();
    if (is_digit(before) || (sign == 0 && (before == '.' || is_part_of_word(before)))) return false;
    return is_digit(peek_at(sign)) || (peek_at(sign) == '.' && is_digit(peek_at(sign + 1)));
}

Number NumberReader::take_number() {
    Number number{.offset = cursor_.offset()};
    const bool ends_name = is_digit(cursor_.peek()) && is_latin_letter(cursor_.peek_back());
    const auto take = [&] {
        if (static_cast<Bytes>(number.text.size()) <= longest_number)
            number.text += static_cast<char>(cursor_.peek());
        cursor_.advance();
    };
    const auto take_digits = [&] {
        while (is_digit(cursor_.peek())) take();
    };
    if (!is_digit(cursor_.peek()) && cursor_.peek() != '.') number.text = "-";
    cursor_.skip_while([](int letter) { return !is_digit(letter) && letter != '.'; });
    take_digits();
    if (cursor_.peek() == '.' && is_digit(peek_at(1))) {
        take();
        take_digits();
    }
    if ((cursor_.peek() == 'e' || cursor_.peek() == 'E') &&
        is_digit(peek_at(peek_at(1) == '-' || peek_at(1) == '+' ? 2 : 1))) {
        take();
        take();
        take_digits();
    }
    // In "min: 1 max: 5", the 1 belongs to the label before it.
    const bool is_introduced = !is_after_word_ && !phrase_.starts_line && !is_part_of_word(cursor_.peek());
    number.is_in_label = ends_name || phrase_.asks || phrase_.may_ask ||
                         (phrase_.introduces && phrase_.has_words && !is_introduced);
    return number;
}

std::optional<Number> NumberReader::next() {
    while (cursor_.peek() != Cursor::end) {
        if (cursor_.offset() >= phrase_.end) start_phrase();
        if (phrase_.asks && phrase_.introduces) {
            cursor_.seek(phrase_.end);
        } else if (is_at_number()) {
            return take_number();
        } else {
            is_after_word_ = is_after_word_ || is_part_of_word(cursor_.peek());
            cursor_.advance();
        }
    }
    return std::nullopt;
}

}  // namespace grader::builtin
