#include "spec/tokens.hpp"

#include <algorithm>

#include "base/printable.hpp"

namespace grader::spec {
namespace {

bool is_name_letter(char letter) {
    return letter == '_' || is_digit(letter) || is_latin_letter(letter);
}

// Takes in letters too, so that "2n" is refused as a whole.
std::size_t word_length(std::string_view rest) {
    std::size_t length = 0;
    const auto is_point = [&] {
        return is_digit(rest[0]) && rest[length] == '.' && length + 1 < rest.size() &&
               is_digit(rest[length + 1]);
    };
    while (length < rest.size() && (is_name_letter(rest[length]) || is_point())) ++length;
    return length;
}

// 0 if the line ends first.
std::size_t enclosed_length(std::string_view rest, char closer) {
    bool escaped = false;
    for (std::size_t i = 1; i < rest.size() && static_cast<unsigned char>(rest[i]) >= ' '; ++i) {
        if (rest[i] == closer && !escaped) return i + 1;
        escaped = rest[i] == '\\' && !escaped;
    }
    return 0;
}

}  // namespace

Tokens::Tokens(const Source& source) : origin_(source.origin) {
    std::string_view rest = source.text;
    if (rest.starts_with("\xef\xbb\xbf")) rest.remove_prefix(3);
    Token token{Token::Type::end, {}, 1, 1};
    while (!rest.empty()) {
        std::size_t length = 1;
        if (rest[0] == '#') length = std::min(rest.find('\n'), rest.size());
        const bool is_blank = rest[0] == '#' || (is_space(rest[0]) && rest[0] != '\n');
        if (!is_blank) {
            length = scan(rest, token);
            token.text = rest.substr(0, length);
            tokens_.push_back(token);
        }
        token.after_space = is_blank || rest[0] == '\n';
        token.line += rest[0] == '\n' ? 1 : 0;
        token.column = rest[0] == '\n' ? 1 : token.column + static_cast<int>(length);
        rest.remove_prefix(length);
    }
    tokens_.push_back({Token::Type::end, {}, token.line, token.column});
}

std::size_t Tokens::scan(std::string_view rest, Token& token) const {
    const char first = rest[0];
    if (is_name_letter(first)) {
        token.type = is_digit(first) ? Token::Type::number : Token::Type::name;
        return word_length(rest);
    }
    if (first == '"' || (first == '[' && !tokens_.empty() && tokens_.back().text == ":")) {
        token.type = first == '"' ? Token::Type::quoted : Token::Type::alphabet;
        const std::size_t length = enclosed_length(rest, first == '"' ? '"' : ']');
        if (length == 0) fail(token, std::string("this ") + first + " is not closed on its line");
        return length;
    }
    token.type = first == '\n' || first == ';' ? Token::Type::line_end : Token::Type::sign;
    for (const std::string_view pair : {"..", "<=", ">=", "==", "!=", "+=", "-="}) {
        if (rest.starts_with(pair)) return 2;
    }
    if (!contains(std::string_view("\n;:[]{}()|,+-*/%^<>="), first))
        fail(token, "unexpected character " + in_quotes(printable(rest.substr(0, 1))));
    return 1;
}

const Token& Tokens::peek(std::size_t ahead) const {
    return tokens_[std::min(position_ + ahead, tokens_.size() - 1)];
}

const Token& Tokens::take() {
    const Token& token = peek();
    if (token.type != Token::Type::end) ++position_;
    return token;
}

bool Tokens::at_field() const {
    return at(Token::Type::quoted) || (at(Token::Type::name) && (peek(1).text == ":" || peek(1).text == "["));
}

bool Tokens::at_statement_end() const {
    return at(Token::Type::line_end) || at(Token::Type::end) || at("}") || at("|");
}

bool Tokens::accept(std::string_view text) {
    if (!at(text) || at_field()) return false;
    take();
    return true;
}

void Tokens::expect(std::string_view text) {
    if (!accept(text)) fail_expecting(in_quotes(text));
}

void Tokens::skip_line_ends() {
    while (at(Token::Type::line_end)) take();
}

std::string Tokens::text_from(std::size_t start) const {
    std::string text;
    bool line_ended = false;
    for (std::size_t i = start; i < position_; ++i) {
        const Token& token = tokens_[i];
        if (token.type != Token::Type::line_end) {
            const bool joins = text.empty() || text.back() == '{' || text.back() == '|' ||
                               token.text == "}" || token.text == "|" || token.text == "{";
            if (line_ended && !joins) text += ';';
            if (!text.empty() && (line_ended || token.after_space)) text += ' ';
            text += token.text;
        }
        line_ended = token.type == Token::Type::line_end;
    }
    return text;
}

Place Tokens::place_of(const Token& token) const {
    const int indent = token.line == 1 ? std::max(origin_.column, 1) - 1 : 0;
    return {origin_.file, std::max(origin_.line, 1) - 1 + token.line, indent + token.column};
}

void Tokens::fail(const Token& token, const std::string& message) const {
    throw Mistake{place_of(token), message};
}

void Tokens::fail_expecting(const std::string& wanted) const {
    std::string found = at(Token::Type::quoted) ? printable(peek().text) : in_quotes(printable(peek().text));
    if (at("\n")) found = "the end of the line";
    if (at(Token::Type::end)) found = "the end of the spec";
    fail(peek(), "expected " + wanted + ", found " + found);
}

std::string unquoted(const Token& token) {
    std::string text;
    for (std::size_t i = 1; i + 1 < token.text.size(); ++i) {
        if (token.text[i] == '\\') ++i;
        text += token.text[i];
    }
    return text;
}

}  // namespace grader::spec
