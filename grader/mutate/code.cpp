#include "mutate/code.hpp"

#include <algorithm>

namespace grader::mutate {
namespace {

using TokenKind = Token::Kind;

constexpr std::string_view assignments = "= += -= *= /= //= %= &= |= ^= <<= >>= :=";
constexpr std::string_view dividing_words =
    "return else do case throw if elif while for in lambda yield assert";

bool is_word_letter(char letter) {
    return (to_lower(letter) >= 'a' && to_lower(letter) <= 'z') || is_digit(letter) || letter == '_' ||
           (letter & 0x80) != 0;
}

std::size_t length_through(std::string_view text, std::string_view ending, std::size_t from) {
    const std::size_t found = text.find(ending, from);
    return found == std::string_view::npos ? text.size() : found + ending.size();
}

std::size_t length_of_literal(std::string_view text, bool is_python) {
    const bool is_triple = is_python && (text.starts_with(R"(""")") || text.starts_with("'''"));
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
        const bool is_separator = letter == '\'' && length + 1 < text.size() && is_digit(text[length + 1]);
        if (!is_word_letter(letter) && letter != '.' && !is_sign && !is_separator) break;
    }
    return length;
}

std::pair<TokenKind, std::size_t> first_token(std::string_view text, bool is_python) {
    if (text[0] == '"' || text[0] == '\'') return {TokenKind::literal, length_of_literal(text, is_python)};
    if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1])))
        return {TokenKind::number, length_of_number(text)};
    std::size_t length = 0;
    while (length < text.size() && is_word_letter(text[length])) ++length;
    if (!is_python && is_among(text.substr(0, length), "R LR uR UR u8R") &&
        text.substr(length).starts_with('"')) {
        const std::string mark(text.substr(length + 1, text.find('(') - length - 1));
        return {TokenKind::literal, length_through(text, ")" + mark + '"', length)};
    }
    if (length > 0) return {TokenKind::word, length};
    for (length = std::min<std::size_t>(text.size(), 3); length > 1; --length) {
        const std::string_view sign = text.substr(0, length);
        if (is_among(sign, "<<= >>= << >> <= >= == != += -= *= /= %= &= |= ^= ->") ||
            is_among(sign, is_python ? "//= **= // ** :=" : "<=> ... ++ -- && || ::"))
            break;
    }
    return {TokenKind::sign, length};
}

// Of the comment or the escaped line end at the start of `text`; 0 if there is none.
std::size_t length_of_comment(std::string_view text, bool is_python) {
    if (text.starts_with("\\\n")) return 2;
    if (text.starts_with(is_python ? "#" : "//")) return std::min(text.find('\n'), text.size());
    return !is_python && text.starts_with("/*") ? length_through(text, "*/", 2) : 0;
}

}  // namespace

bool is_among(std::string_view word, std::string_view words) {
    for (std::size_t start = 0; start < words.size();) {
        const std::size_t end = std::min(words.find(' ', start), words.size());
        if (words.substr(start, end - start) == word) return true;
        start = end + 1;
    }
    return false;
}

Code::Code(std::string_view source, Syntax syntax) : source_(source), is_python_(syntax == Syntax::python) {
    read_tokens();
    pair_brackets();
}

void Code::read_tokens() {
    bool is_in_directive = false;
    int conditions = 0;
    int depth = 0;
    const auto add = [&](TokenKind kind, std::string_view text, std::size_t offset, std::size_t end) {
        tokens_.push_back({kind, text, offset, end, size(), 0, is_in_directive, conditions > 0});
    };
    add(TokenKind::sign, ";", 0, 0);
    for (std::size_t at = 0; at < source_.size();) {
        const std::string_view rest = source_.substr(at);
        if (rest[0] == '\n' && (is_in_directive || (is_python_ && depth == 0))) {
            add(TokenKind::sign, ";", at, at);
            is_in_directive = false;
        }
        if (const std::size_t skipped = is_space(rest[0]) ? 1 : length_of_comment(rest, is_python_)) {
            at += skipped;
            continue;
        }
        const auto [kind, length] = first_token(rest, is_python_);
        const std::string_view text = rest.substr(0, length);
        if (tokens_.back().text == "#") conditions += text.starts_with("if") ? 1 : text == "endif" ? -1 : 0;
        is_in_directive = is_in_directive || text == "#";
        depth += is_among(text, "( [ {") ? 1 : is_among(text, ") ] }") ? -1 : 0;
        add(kind, text, at, at + length);
        at += length;
    }
}

void Code::pair_brackets() {
    std::vector<std::size_t> open{0};
    for (std::size_t index = 1; index < size(); ++index) {
        if (is(index, "( [ {")) open.push_back(index);
        if (!is(index, ") ] }") || open.size() == 1) continue;
        tokens_[index].partner = open.back();
        tokens_[open.back()].partner = index;
        open.pop_back();
    }
    for (std::size_t index = 1; index < size() && !is_python_; ++index) {
        if (is(index, "<") && tokens_[index - 1].kind == TokenKind::word) pair_angle(index);
    }
    open = {0};
    for (std::size_t index = 1; index < size(); ++index) {
        while (open.size() > 1 && tokens_[open.back()].partner <= index) open.pop_back();
        tokens_[index].parent = open.back();
        if (opens(index)) open.push_back(index);
    }
}

// It opens a template's arguments if only what a type may hold comes before its match.
void Code::pair_angle(std::size_t opening) {
    const bool is_inner = tokens_[opening].parent != 0;
    int depth = 1;
    for (std::size_t index = opening + 1; index < size(); index = is(index, "(") ? after(index) : index + 1) {
        if (tokens_[index].kind == TokenKind::sign && !is(index, "< > >> :: , * & ( + -")) return;
        if (is(index, "and or")) return;
        depth += is(index, "<") ? 1 : is(index, ">") ? -1 : is(index, ">>") ? -2 : 0;
        if (depth > 0) continue;
        if (depth < 0 && !is_inner) return;
        tokens_[opening].partner = index;
        tokens_[index].partner = std::min(tokens_[index].partner, opening);
        for (std::size_t inner = opening + 1; inner < index; ++inner) tokens_[inner].parent = opening;
        return;
    }
}

bool Code::is(std::size_t index, std::string_view words) const {
    return is_among((*this)[index].text, words);
}

// The parenthesis before the body of an `if`, of a loop, or of a macro for one.
bool Code::ends_head(std::size_t index) const {
    if (is_python_ || !is(index, ")") || !closes(index)) return false;
    const std::size_t name = tokens_[index].partner - 1;
    return is(name, "if while for switch") ||
           (tokens_[name].kind == TokenKind::word && !is(name, dividing_words) && !is(index + 1, "and or") &&
            (*this)[index + 1].kind == TokenKind::word);
}

bool Code::is_binary_operator(std::size_t index) const {
    const std::size_t before = index - 1;
    if (opens(index) || closes(index) || ends_head(before)) return false;
    if ((*this)[before].kind == TokenKind::sign) return is(before, ") ] ++ --");
    return !is(before, dividing_words) && !is(before, "operator and or not");
}

bool Code::starts_statement(std::size_t index) const {
    const std::size_t parent = (*this)[index].parent;
    if (is_python_) return parent == 0 && is(index - 1, "; :");
    return (parent == 0 || is(parent, "{")) && (is(index - 1, "; { } else do") || ends_head(index - 1));
}

bool Code::is_in_function(std::size_t index) const {
    for (std::size_t open = (*this)[index].parent; open != 0; open = tokens_[open].parent) {
        if (is(open, "{") && (is(open - 1, ") const noexcept") || is(open - 2, "->"))) return true;
    }
    return false;
}

bool Code::is_in_template_arguments(std::size_t index) const {
    for (std::size_t open = (*this)[index].parent; open != 0; open = tokens_[open].parent) {
        if (is(open, "<")) return true;
    }
    return false;
}

Span Code::expression_at(std::size_t index, std::string_view also_ends) const {
    const bool is_assignment = is(index, assignments);
    const auto divides = [&](std::size_t at) {
        return is(at, "; , ? :") || is(at, dividing_words) || is(at, also_ends) ||
               (!is_assignment && is(at, assignments));
    };
    Span span{index, after(index) - 1};
    for (std::size_t before = index - 1; !divides(before) && !opens(before); before = span.first - 1) {
        if (ends_head(before) || is(before, "}")) break;
        span.first = tokens_[before].partner;
    }
    while (!divides(span.last + 1) && !closes(span.last + 1)) span.last = after(span.last + 1) - 1;
    return span;
}

Span Code::statement_at(std::size_t index) const {
    constexpr std::size_t reach = 100;  // a table of constants may be huge
    Span span{index, index};
    while (span.first > 1 && index - span.first < reach && !starts_statement(span.first)) --span.first;
    while (span.last - index < reach && !is(span.last + 1, "; { }")) ++span.last;
    return span;
}

bool Code::holds(Span span, std::string_view words) const {
    for (std::size_t index = span.first; index <= span.last; ++index) {
        if (is(index, words)) return true;
    }
    return false;
}

std::string_view Code::text_of(Span span) const {
    const std::size_t offset = (*this)[span.first].offset;
    return source_.substr(offset, (*this)[span.last].end - offset);
}

}  // namespace grader::mutate
