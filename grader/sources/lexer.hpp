// Splits a source into tokens, without its comments. It knows C, C++ and Python, and reads any other language
// like Java, where a dotted name is one word.
#pragma once

#include "model/language.hpp"

namespace grader::sources {

struct Token {
    enum class Kind : std::uint8_t { word, number, literal, sign };

    Kind kind = Kind::sign;
    std::string_view text;  // the line end after a directive or a Python statement reads ";"
    std::size_t offset = 0;
    std::size_t end = 0;
    bool is_in_directive = false;
    bool is_conditional = false;  // under an #if

    explicit operator bool() const { return !text.empty(); }  // false at the end of the source
    bool is_line_end() const { return offset == end; }
};

class Lexer {
public:
    // `source` must outlive this and its tokens.
    Lexer(std::string_view source, Syntax syntax) : source_(source), syntax_(syntax) {}

    Token next();
    Token peek() const { return Lexer(*this).next(); }

private:
    std::string_view source_;
    Syntax syntax_;
    std::size_t at_ = 0;
    Token last_;
    int open_brackets_ = 0;
    int open_conditions_ = 0;
    bool starts_line_ = true;
};

// The string literals, without their quotes, on the lines that contain one of `parts` in any letter case.
Strings literals_in(std::string_view source, Syntax syntax,
                    std::initializer_list<std::string_view> parts = {""});

}  // namespace grader::sources
