// The words and signs of a spec, and a position among them.
#pragma once

#include <span>

#include "spec/description.hpp"

namespace grader::spec {

struct Token {
    enum class Type { name, number, quoted, alphabet, sign, line_end, end };

    Type type = Type::end;
    std::string_view text;
    int line = 0;
    int column = 0;
    bool after_space = false;
};

class Tokens {
public:
    // Throws a Mistake. The source must outlive this.
    explicit Tokens(const Source& source);

    const Token& peek(std::size_t ahead = 0) const;
    const Token& take();
    bool at(std::string_view text) const { return peek().text == text; }
    bool at(Token::Type type) const { return peek().type == type; }
    bool at_field() const;
    bool at_statement_end() const;

    // Those between the bracket at peek(ahead) and its `closer`, or the end of the line.
    std::span<const Token> enclosed(std::size_t ahead, std::string_view closer) const;

    // A word that starts a field is a name, never a keyword.
    bool accept(std::string_view text);
    void expect(std::string_view text);
    void skip_line_ends();

    std::size_t position() const { return position_; }
    void go_back(std::size_t position) { position_ = position; }

    // The tokens from `start` up to here, on one line and without comments.
    std::string text_from(std::size_t start) const;

    Place place() const { return place_of(peek()); }
    Place place_of(const Token& token) const;
    [[noreturn]] void fail(const Token& token, const std::string& message) const;
    [[noreturn]] void fail_expecting(const std::string& wanted) const;

    Strings unread;  // from the comments

private:
    std::size_t scan(std::string_view rest, Token& token) const;

    Place origin_;
    std::vector<Token> tokens_;
    std::size_t position_ = 0;
    std::size_t call_depth_ = 0;  // while scanning
};

// Without its quotes and backslashes.
std::string unquoted(const Token& token);

}  // namespace grader::spec
