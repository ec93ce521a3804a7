#include "mutate/code.hpp"

#include <algorithm>

namespace grader::mutate {
namespace {

using TokenKind = Token::Kind;

constexpr std::string_view assignments = "= += -= *= /= //= %= &= |= ^= <<= >>= :=";
constexpr std::string_view dividing_words =
    "return else do case throw if elif while for in lambda yield assert";

}  // namespace

Code::Code(std::string_view source, Syntax syntax) : source_(source), is_python_(syntax == Syntax::python) {
    tokens_.push_back({{.text = ";"}});
    for (sources::Lexer lexer(source, syntax); const sources::Token token = lexer.next();)
        tokens_.push_back({token, size()});
    pair_brackets();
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

// A `<` opens template arguments if everything up to its `>` could be part of a type.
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
