// A C, C++ or Python source as tokens, with as much of its structure as can be told without a parser.
#pragma once

#include "sources/lexer.hpp"

namespace grader::mutate {

struct Token : sources::Token {
    std::size_t partner = 0;  // of a bracket; otherwise the token's own index
    std::size_t parent = 0;   // the innermost open bracket; 0 outside all
};

// Indexes of tokens, both included.
struct Span {
    std::size_t first = 0;
    std::size_t last = 0;
};

class Code {
public:
    // `source` must outlive this.
    Code(std::string_view source, Syntax syntax);

    bool is_python() const { return is_python_; }
    std::size_t size() const { return tokens_.size(); }
    // The first token is a ";", and so is every one beyond the end.
    const Token& operator[](std::size_t index) const { return tokens_[index < size() ? index : 0]; }
    bool is(std::size_t index, std::string_view words) const;

    // A template's angles are brackets too.
    bool opens(std::size_t index) const { return index < size() && tokens_[index].partner > index; }
    bool closes(std::size_t index) const { return index < size() && tokens_[index].partner < index; }
    // The next token, after all that this one encloses.
    std::size_t after(std::size_t index) const { return (opens(index) ? tokens_[index].partner : index) + 1; }

    bool is_binary_operator(std::size_t index) const;
    bool starts_statement(std::size_t index) const;
    bool is_in_function(std::size_t index) const;
    bool is_in_template_arguments(std::size_t index) const;

    // The widest run around a token that no comma, assignment or the like divides, nor any of `also_ends`.
    Span expression_at(std::size_t index, std::string_view also_ends = "") const;
    Span statement_at(std::size_t index) const;
    bool holds(Span span, std::string_view words) const;
    std::string_view text_of(Span span) const;

private:
    void pair_brackets();
    void pair_angle(std::size_t opening);
    bool ends_head(std::size_t index) const;

    std::string_view source_;
    bool is_python_;
    std::vector<Token> tokens_;
};

}  // namespace grader::mutate
