#include "sources/lexer.hpp"

#include <algorithm>
#include <utility>

namespace grader::sources {
namespace {

bool is_word_letter(char letter) {
    return is_identifier_letter(letter) || letter == '$' || (letter & 0x80) != 0;
}

std::size_t length_through(std::string_view text, std::string_view ending, std::size_t from) {
    const std::size_t found = text.find(ending, from);
    return found == std::string_view::npos ? text.size() : found + ending.size();
}

std::size_t length_of_literal(std::string_view text, Syntax syntax) {
    const bool is_triple = syntax != Syntax::c && is_among(text.substr(0, 3), R"(""" ''')");
    const std::string_view quote = text.substr(0, is_triple ? 3 : 1);
    for (std::size_t at = quote.size(); at < text.size(); at += text[at] == '\\' ? 2U : 1U) {
        if (text.substr(at).starts_with(quote)) return at + quote.size();
        if (text[at] == '\n' && !is_triple) return at;
    }
    return text.size();
}

std::size_t length_of_number(std::string_view text) {
    std::size_t length = 1;
    for (; length < text.size(); ++length) {
        const char letter = text[length];
        const bool is_sign =
            (letter == '-' || letter == '+') && to_lower(text[length - 1]) == 'e' && !text.starts_with("0x");
        const bool is_separator =
            letter == '\'' && length + 1 < text.size() && is_word_letter(text[length + 1]);
        if (!is_word_letter(letter) && letter != '.' && !is_sign && !is_separator) break;
    }
    return length;
}

std::pair<Token::Kind, std::size_t> first_token(std::string_view text, Syntax syntax) {
    using enum Token::Kind;
    if (text[0] == '"' || text[0] == '\'') return {literal, length_of_literal(text, syntax)};
    if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1])))
        return {number, length_of_number(text)};
    const bool joins_dots = syntax != Syntax::c && syntax != Syntax::python;
    std::size_t length = 0;
    while (length < text.size() && (is_word_letter(text[length]) || (joins_dots && text[length] == '.')))
        ++length;
    if (syntax == Syntax::c && text.substr(length).starts_with('"') &&
        is_among(text.substr(0, length), "R LR uR UR u8R")) {
        const std::string mark(text.substr(length + 1, text.find('(') - length - 1));
        return {literal, length_through(text, ")" + mark + '"', length)};
    }
    if (length > 0) return {word, length};
    const bool may_be_longer = text.size() > 1 && contains(std::string_view("=<>+-*/&|:."), text[1]);
    for (length = may_be_longer ? std::min<std::size_t>(text.size(), 3) : 1; length > 1; --length) {
        if (is_among(text.substr(0, length), "<<= >>= << >> <= >= == != += -= *= /= %= &= |= ^= ->") ||
            is_among(text.substr(0, length),
                     syntax == Syntax::python ? "//= **= // ** :=" : "<=> ... ++ -- && || ::"))
            break;
    }
    return {sign, length};
}

// Of the comment or the escaped line end at the start of `text`; 0 if there is none.
std::size_t length_of_comment(std::string_view text, Syntax syntax) {
    if (text[0] != '/' && text[0] != '#' && text[0] != '\\') return 0;
    if (text[0] == '\\') {
        const std::size_t end = text.find_first_not_of(" \t\r", 1);
        return end != std::string_view::npos && text[end] == '\n' ? end + 1 : 0;
    }
    if (syntax != Syntax::python && text.starts_with("/*")) return length_through(text, "*/", 2);
    const bool is_script_comment = syntax == Syntax::other && text.starts_with("# ");
    if (!text.starts_with(syntax == Syntax::python ? "#" : "//") && !is_script_comment) return 0;
    for (std::size_t start = 0, end = 0;; start = end + 1) {
        end = std::min(text.find('\n', start), text.size());
        const bool continues = syntax == Syntax::c && trim(text.substr(start, end - start)).ends_with('\\');
        if (!continues || end == text.size()) return end;
    }
}

}  // namespace

Token Lexer::next() {
    bool is_in_directive = last_.is_in_directive && !last_.is_line_end();
    while (at_ < source_.size()) {
        const std::size_t start = at_;
        if (is_space(source_[start])) {
            if (source_[at_++] != '\n') continue;
            starts_line_ = true;
            if (!is_in_directive && (syntax_ != Syntax::python || open_brackets_ > 0)) continue;
            return last_ = {Token::Kind::sign, ";", start, start, is_in_directive, open_conditions_ > 0};
        }
        at_ += length_of_comment(source_.substr(start), syntax_);
        if (at_ > start) continue;
        const auto [kind, length] = first_token(source_.substr(start), syntax_);
        const std::string_view text = source_.substr(start, length);
        at_ += length;
        if (is_in_directive && last_.text == "#")
            open_conditions_ += text.starts_with("if") ? 1 : text == "endif" ? -1 : 0;
        if (std::exchange(starts_line_, false) && syntax_ == Syntax::c && text == "#") is_in_directive = true;
        if (syntax_ == Syntax::python)
            open_brackets_ += is_among(text, "( [ {") ? 1 : is_among(text, ") ] }") ? -1 : 0;
        return last_ = {kind, text, start, at_, is_in_directive, open_conditions_ > 0};
    }
    return {};
}

Strings literals_in(std::string_view source, Syntax syntax, std::initializer_list<std::string_view> parts) {
    Strings literals;
    std::size_t line_end = 0;
    bool is_wanted = false;
    for (Lexer lexer(source, syntax); const Token token = lexer.next();) {
        if (token.kind != Token::Kind::literal) continue;
        if (token.offset >= line_end) {
            const std::size_t start = source.rfind('\n', token.offset) + 1;
            line_end = source.find('\n', start);
            is_wanted = contains_any(lowercase(source.substr(start, line_end - start)), parts);
        }
        if (is_wanted) literals.emplace_back(token.text.substr(1, token.text.size() - 2));
    }
    return literals;
}

}  // namespace grader::sources
