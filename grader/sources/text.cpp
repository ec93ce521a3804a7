#include "sources/text.hpp"

#include <algorithm>
#include <cctype>

#include "base/encoding.hpp"
#include "base/printable.hpp"
#include "sources/legacy_encoding.hpp"

namespace grader::sources {
namespace {

bool declares_encoding(std::string_view text) {
    const std::string_view start = text.substr(0, text.find('\n', text.find('\n') + 1));
    return start.find("coding:") != std::string_view::npos || start.find("coding=") != std::string_view::npos;
}

bool is_name_letter(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return std::isalnum(byte) != 0 || byte >= 0x80 || letter == '_' || letter == '$' || letter == '.';
}

// Skips white space, comments and literals. Empty at the end.
std::string_view take_token(std::string_view& text) {
    const auto skip_past = [&](std::size_t from, std::string_view closer, bool escapes) {
        while (from < text.size() && !text.substr(from).starts_with(closer))
            from += escapes && text[from] == '\\' ? 2U : 1U;
        text.remove_prefix(std::min(from + closer.size(), text.size()));
    };
    while (!text.empty()) {
        if (text.starts_with("//")) {
            skip_past(2, "\n", false);
        } else if (text.starts_with("/*")) {
            skip_past(2, "*/", false);
        } else if (text.front() == '"' || text.front() == '\'') {
            const std::string_view quote = text.substr(0, text.starts_with(R"(""")") ? 3 : 1);
            skip_past(quote.size(), quote, true);
        } else if (is_space(text.front())) {
            text.remove_prefix(1);
        } else {
            const auto length = std::find_if_not(text.begin(), text.end(), is_name_letter) - text.begin();
            const std::string_view token =
                text.substr(0, std::max<std::size_t>(static_cast<std::size_t>(length), 1));
            text.remove_prefix(token.size());
            return token;
        }
    }
    return {};
}

// A function is the name before the first parenthesis of a statement that ends in a body.
void outline_c(std::string_view source, Outline& outline) {
    std::string code;
    bool in_directive = false;
    for (const std::string& line : split_lines(source)) {
        in_directive = in_directive || trim(line).starts_with('#');
        if (!in_directive) code.append(line).append("\n");
        in_directive = in_directive && line.ends_with('\\');
    }
    std::string_view text = code;
    std::size_t depth = 0;
    Strings statement;
    for (std::string_view token; !(token = take_token(text)).empty();) {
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
    static const Strings declaring{"class", "interface", "enum", "record", "object", "fun", "func", "type"};
    Outline outline;
    if (syntax == Syntax::c) outline_c(text, outline);
    std::int64_t depth = 0;
    std::string_view previous;
    for (std::string_view token; !(token = take_token(text)).empty(); previous = token) {
        depth += static_cast<int>(token == "{") - static_cast<int>(token == "}");
        if (!is_name_letter(token.front())) continue;
        for (const std::string& name : split(token, '.')) outline.mentions.insert(name);
        if (syntax == Syntax::c ? previous != "define" : !contains(declaring, previous)) continue;
        outline.defines.emplace(token);
        if (syntax != Syntax::c && depth == 0) outline.offers.emplace(token);
    }
    return outline;
}

CleanSource clean_source(const std::string& raw, const Language& language) {
    const std::string text = clean_text(raw).value_or(raw);
    if (is_utf8(text) || (language.syntax == Syntax::python && declares_encoding(text))) return {text};
    const bool is_stated = !language.encoding.empty() && !decode(text, language.encoding).empty();
    const std::string encoding = is_stated ? language.encoding : guess_encoding(text);
    CleanSource clean{language.syntax == Syntax::c ? guard_backslashes(text, encoding)
                                                   : decode(text, encoding)};
    if (!is_stated && clean.text != text) clean.guessed_encoding = encoding;
    return clean;
}

bool defines_main(std::string_view text) {
    std::string_view previous;
    for (std::string_view token; !(token = take_token(text)).empty(); previous = token) {
        const bool is_declared =
            contains(Strings{"int", "signed", "int32_t", "auto", "void", "fun", "func", "fn", "}", ";", ">"},
                     previous);
        if (token == "main" && (is_declared || previous.empty()) && trim(text).starts_with('(')) return true;
    }
    return false;
}

JavaNames find_java_names(std::string_view text, const std::string& file_stem) {
    JavaNames names;
    std::string package;
    Strings open;          // for each open brace, the class that it is the body of, or nothing
    std::string declared;  // a class whose body comes next
    std::string_view previous;
    bool is_public = false;
    bool is_static = false;
    for (std::string_view token; !(token = take_token(text)).empty(); previous = token) {
        if (open.empty() && previous == "package") package = std::string(token) + ".";
        is_public = is_public || (open.empty() && token == "public");
        is_static = token == "static" || (is_static && !contains(std::string_view("{};"), token.front()));
        const bool is_record =
            previous == "record" && (trim(text).starts_with('(') || trim(text).starts_with('<'));
        if (previous == "class" || previous == "interface" || previous == "enum" || is_record) {
            declared = open.empty() ? std::string(token) : open.back() + "$" + std::string(token);
            if (open.empty() && std::exchange(is_public, false)) names.public_class = declared;
        }
        if (token == "{") open.push_back(std::exchange(declared, ""));
        if (token == "}" && !open.empty()) open.pop_back();
        if (previous != "void" || token != "main" || open.empty() || open.back().empty()) continue;
        const std::string& owner = open.back();
        const std::string_view parameters = text.substr(0, text.find(')'));
        const bool can_start =
            is_static && parameters.find("String") != std::string_view::npos && !contains(parameters, ',');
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
