#include "spec/tokens.hpp"

#include <algorithm>

#include "base/printable.hpp"

namespace grader::spec {
namespace {

std::size_t name_length(std::string_view rest) {
    return static_cast<std::size_t>(std::ranges::find_if_not(rest, is_identifier_letter) - rest.begin());
}

// Between a function's parentheses, commas part its arguments, unless a group starts with 0 as no number
// does.
std::size_t number_length(std::string_view rest, bool is_argument) {
    const auto digit_at = [&](std::size_t at) { return at < rest.size() && is_digit(rest[at]); };
    std::size_t length = 0;
    while (digit_at(length)) ++length;
    std::size_t grouped = length;
    while (length <= 3 && rest.substr(grouped).starts_with(',') && digit_at(grouped + 1) &&
           digit_at(grouped + 2) && digit_at(grouped + 3) && !digit_at(grouped + 4))
        grouped += 4;
    if (!is_argument || rest.substr(0, grouped).find(",0") != none) length = grouped;
    while (digit_at(length) || (digit_at(length + 1) && contains(std::string_view("_.eE"), rest[length])))
        ++length;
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
        if (rest[0] == '#') {
            length = std::min(rest.find('\n'), rest.size());
            constexpr std::string_view label = "unread:";
            const std::string_view comment = trim(rest.substr(1, length - 1));
            if (lowercase(comment).starts_with(label))
                unread.emplace_back(trim(comment.substr(label.size())));
        }
        const bool is_blank = rest[0] == '#' || (is_space(rest[0]) && rest[0] != '\n');
        if (!is_blank) {
            length = scan(rest, token);
            token.text = rest.substr(0, length);
            const bool follows_name = !tokens_.empty() && tokens_.back().type == Token::Type::name;
            if (token.text == "(" && (call_depth_ > 0 || (follows_name && !token.after_space))) ++call_depth_;
            if (token.text == ")" && call_depth_ > 0) --call_depth_;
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
    if (is_identifier_letter(first)) {
        token.type = is_digit(first) ? Token::Type::number : Token::Type::name;
        return is_digit(first) ? number_length(rest, call_depth_ > 0) : name_length(rest);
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
    if (!contains(std::string_view("\n;:[]{}()|,+-*/%^<>=~"), first))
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
    std::size_t last = 0;  // of several names
    while (peek(last).type == Token::Type::name && peek(last + 1).text == ",") last += 2;
    return at(Token::Type::quoted) || (peek(last).type == Token::Type::name &&
                                       (peek(last + 1).text == ":" || peek(last + 1).text == "["));
}

std::span<const Token> Tokens::enclosed(std::size_t ahead, std::string_view closer) const {
    const std::size_t first = std::min(position_ + ahead + 1, tokens_.size());
    std::size_t end = first;
    for (int depth = 1; end < tokens_.size() && tokens_[end].type != Token::Type::line_end; ++end) {
        if (tokens_[end].text == peek(ahead).text) ++depth;
        if (tokens_[end].text == closer && --depth == 0) break;
    }
    return std::span(tokens_).subspan(first, end - first);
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
