// Finds the numbers in a text, and tells those of its prompts and labels from its results.
#pragma once

#include <optional>
#include <string>

#include "builtin/cursor.hpp"

namespace grader::builtin {

// A longer token is text, whatever it looks like.
constexpr Bytes longest_number = 4096;

struct Number {
    std::string text;
    Bytes offset = 0;
    bool is_in_label = false;  // as in "Case 1: " or "x1", so it may be no result
};

class NumberReader {
public:
    explicit NumberReader(const Data& text) : cursor_(text) {}

    // Passes over those of a prompt, such as "Enter 2 numbers: ".
    std::optional<Number> next();

    Bytes offset() const { return cursor_.offset(); }

private:
    // Up to a line's end or a punctuation mark.
    struct Phrase {
        Bytes end = 0;
        bool has_words = false;
        bool asks = false;        // it has a word such as "enter"
        bool may_ask = false;     // or one such as "type"
        bool introduces = false;  // it ends with a colon or the like
        bool starts_line = true;
    };

    void start_phrase();
    int peek_at(Bytes distance);
    bool is_at_number();
    Number take_number();

    Cursor cursor_;
    Phrase phrase_;
    bool is_after_word_ = false;  // within the phrase
};

}  // namespace grader::builtin
