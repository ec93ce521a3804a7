#include "sources/text.hpp"

#include <algorithm>
#include <utility>

#include "base/encoding.hpp"
#include "base/printable.hpp"
#include "sources/lexer.hpp"

namespace grader::sources {
namespace {

bool declares_encoding(std::string_view text) {
    return contains_any(text.substr(0, text.find('\n', text.find('\n') + 1)), {"coding:", "coding="});
}

// For C and C++, whose literals mean exactly their bytes. The second byte of a character may be that of a
// backslash, which would start an escape, or join the next line to a comment.
std::string guard_backslashes(const std::string& text, const std::string& encoding) {
    Strings lines = split(text, '\n');
    for (std::string& line : lines) {
        if (!contains(line, '\\') || is_utf8(line)) continue;
        // Whatever the encoding, nobody continues a comment on purpose right after such a byte.
        const std::string_view code = trim(line);
        if (code.ends_with('\\') && contains_text(code, "//") && (code[code.size() - 2] & 0x80) != 0)
            line += '.';
        if (contains_text(line, "R\"")) continue;
        for (std::size_t at = 0; at + 1 < line.size(); ++at) {
            if ((line[at] & 0x80) == 0 || to_utf8(line.substr(at, 1), encoding)) continue;
            if (line[++at] != '\\' || at + 1 == line.size()) continue;
            // Its author may have doubled it already: what follows is then no escape.
            const std::string_view rest = std::string_view(line).substr(at + 1);
            const bool is_doubled = rest.size() > 1 && rest[0] == '\\' &&
                                    ((rest[1] & 0x80) != 0 || rest.starts_with("\\\")") ||
                                     rest.starts_with("\\\";") || rest.starts_with("\\\\n"));
            if (!is_doubled) line.insert(at, 1, '\\');
            ++at;
        }
    }
    return join(lines, "\n");
}

// A function is the name before the first parenthesis of a statement that ends in a body.
void outline_c(std::string_view source, Outline& outline) {
    std::size_t depth = 0;
    Strings statement;
    for (Lexer lexer(source, Syntax::c); const Token next = lexer.next();) {
        if (next.is_in_directive || next.kind == Token::Kind::literal) continue;
        const std::string_view token = next.text;
        const bool opens_scope = contains(statement, "namespace") || statement == Strings{"extern"};
        if (token == "{" && !opens_scope && depth++ == 0) {
            const auto bracket = std::find(statement.begin(), statement.end(), "(");
            if (bracket != statement.begin() && bracket != statement.end()) {
                outline.defines.insert(bracket[-1]);
                if (!contains(statement, "static")) outline.offers.insert(bracket[-1]);
            }
        }
        if (token == "}" && depth > 0) --depth;
        if (token == ";" || token == "{" || token == "}") {
            statement.clear();
        } else if (depth == 0 && statement.size() < 64) {
            statement.emplace_back(token);
        }
    }
}

}  // namespace

Outline outline_of(std::string_view text, Syntax syntax) {
    Outline outline;
    if (syntax == Syntax::c) outline_c(text, outline);
    std::int64_t depth = 0;
    bool opens_namespace = false;  // whose braces hide nothing from other files
    std::string_view previous;
    Lexer lexer(text, syntax);
    for (Token token; (token = lexer.next()); previous = token.text) {
        if (token.text == "{" && !opens_namespace) ++depth;
        if (token.text == "}" && depth > 0) --depth;
        opens_namespace =
            token.text == "namespace" || (previous == "namespace" && token.kind == Token::Kind::word);
        if (token.kind != Token::Kind::word) continue;
        for (const std::string& name : split(token.text, '.')) outline.mentions.insert(name);
        if (!is_among(previous, syntax == Syntax::c
                                    ? "define"
                                    : "class struct interface enum record object fun func type"))
            continue;
        outline.defines.emplace(token.text);
        if (syntax != Syntax::c && depth == 0) outline.offers.emplace(token.text);
    }
    return outline;
}

std::set<std::string> functions_in(std::string_view text, Syntax syntax) {
    if (syntax == Syntax::c) return outline_of(text, syntax).offers;
    std::set<std::string> names;
    bool is_static = false;
    std::string_view previous;
    Lexer lexer(text, syntax);
    for (Token token; (token = lexer.next()); previous = token.text) {
        is_static =
            is_among(token.text, "static public") || (is_static && !is_among(token.text, "{ } ; = ("));
        if (token.kind == Token::Kind::word &&
            (is_among(previous, "def function fn fun func") || (is_static && lexer.peek().text == "(")))
            names.emplace(token.text);
    }
    return names;
}

CleanSource clean_source(const std::string& raw, const Language& language) {
    const auto [text, bytes, encoding, is_guess] = decode_text(raw, language.encoding);
    if (encoding.empty() || (language.syntax == Syntax::python && declares_encoding(bytes))) return {bytes};
    if (language.syntax != Syntax::c) return {text, is_guess ? encoding : ""};
    const auto may_be_one_character = [](char one, char next) { return (one & 0x80) != 0 && next == '\\'; };
    const bool guess_matters =
        is_guess && std::ranges::adjacent_find(bytes, may_be_one_character) != bytes.end();
    return {guard_backslashes(bytes, encoding), guess_matters ? encoding : ""};
}

bool defines_main(std::string_view text) {
    std::string_view previous;
    bool is_static = false;  // as C#'s Main is
    Lexer lexer(text, Syntax::other);
    for (Token token; (token = lexer.next()); previous = token.text) {
        is_static = token.text == "static" || (is_static && !is_among(token.text, "{ } ;"));
        if (!is_among(token.text, "main Main") || lexer.peek().text != "(") continue;
        if (token.text == "Main") {
            if (is_static && is_among(previous, "void int Task >")) return true;
            continue;
        }
        if (previous.empty() || is_among(previous, "int signed int32_t auto void fun func fn } ; >"))
            return true;
    }
    return false;
}

std::string java_package_of(std::string_view text) {
    Lexer lexer(text, Syntax::java);
    return lexer.next().text == "package" ? std::string(lexer.next().text) : "";
}

std::string in_java_package(const std::string& text, const std::string& package) {
    const std::string old = java_package_of(text);
    std::string moved = package.empty() ? "" : "package " + package + "; ";
    std::size_t copied = 0;
    Lexer lexer(text, Syntax::java);
    for (Token token; (token = lexer.next()) && token.text != "{";) {
        const std::string_view name = lexer.peek().text;
        const bool imports_neighbour =
            token.text == "import" && !old.empty() && name.substr(0, name.rfind('.')) == old;
        const std::size_t end = text.find_first_of(";\n", token.offset);
        if ((token.text != "package" && !imports_neighbour) || end == std::string::npos || text[end] != ';' ||
            token.offset < copied)
            continue;
        moved += text.substr(copied, token.offset - copied);
        copied = end + 1;
    }
    return moved + text.substr(copied);
}

JavaNames find_java_names(std::string_view text, const std::string& file_stem) {
    JavaNames names;
    std::string package;
    Strings open;          // for each open brace, the class that it is the body of, or nothing
    std::string declared;  // a class whose body comes next
    std::string_view previous;
    bool is_public = false;
    bool is_static = false;
    Lexer lexer(text, Syntax::java);
    for (Token next; (next = lexer.next()); previous = next.text) {
        const std::string_view token = next.text;
        if (open.empty() && previous == "package") package = std::string(token) + ".";
        is_public = is_public || (open.empty() && token == "public");
        is_static = token == "static" || (is_static && !contains(std::string_view("{};"), token.front()));
        const bool is_record = previous == "record" && is_among(lexer.peek().text, "( <");
        if (is_among(previous, "class interface enum") || is_record) {
            declared = open.empty() ? std::string(token) : open.back() + "$" + std::string(token);
            if (open.empty() && std::exchange(is_public, false)) names.public_class = declared;
        }
        if (token == "{") open.push_back(std::exchange(declared, ""));
        if (token == "}" && !open.empty()) open.pop_back();
        if (previous != "void" || token != "main" || open.empty() || open.back().empty()) continue;
        const std::string& owner = open.back();
        const std::string_view parameters = text.substr(next.end, text.find(')', next.end) - next.end);
        const bool can_start = is_static && contains_text(parameters, "String") && !contains(parameters, ',');
        const int rank = (can_start ? 10 : 0) + (owner == names.public_class ? 5
                                                 : owner == file_stem        ? 4
                                                 : owner == "Main"           ? 3
                                                 : open.size() == 1          ? 2
                                                                             : 1);
        if (rank <= names.main_rank) continue;
        names.main_rank = rank;
        names.main_class = package + owner;
    }
    return names;
}

}  // namespace grader::sources
