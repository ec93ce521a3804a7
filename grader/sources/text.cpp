#include "sources/text.hpp"

#include <algorithm>
#include <cctype>

#include "base/encoding.hpp"
#include "base/printable.hpp"

namespace grader::sources {
namespace {

// In Shift_JIS the second byte of some characters is a backslash. At the end of a comment it would join the
// next line to the comment. The other bytes stay, since string literals mean exactly their bytes.
std::string guard_shift_jis_comments(const std::string& text) {
    Strings lines = split(text, '\n');
    for (std::string& line : lines) {
        if (!trim(line).ends_with('\\') || line.find("//") == std::string::npos) continue;
        const auto decoded = to_utf8(trim(line), "CP932");
        if (decoded && !decoded->ends_with('\\') && !is_utf8(line)) line += '.';
    }
    return join(lines, "\n");
}

bool declares_encoding(std::string_view text) {
    const std::string_view start = text.substr(0, text.find('\n', text.find('\n') + 1));
    return start.find("coding:") != std::string_view::npos || start.find("coding=") != std::string_view::npos;
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text = trim(text.substr(prefix.size()));
    return true;
}

void find_c_include(std::string_view line, std::vector<Import>& imports) {
    if (!take_prefix(line, "#") || !take_prefix(line, "include") || line.empty()) return;
    const std::size_t end = line.find(line.front() == '<' ? '>' : '"', 1);
    if (end != std::string_view::npos)
        imports.push_back({std::string(line.substr(1, end - 1)), line.front() == '"'});
}

void find_python_imports(std::string_view line, std::vector<Import>& imports) {
    const auto add = [&](const std::string& module) {
        const bool relative = module.starts_with('.');
        std::string path;
        for (const std::string& part : split(module, '.')) {
            if (part.empty()) continue;
            path += part;
            append(imports, {{path + ".py", relative}, {path + "/__init__.py", relative}});
            path += '/';
        }
    };
    for (const std::string& statement : split(line, ';')) {
        std::string spaced = statement;
        std::replace_if(
            spaced.begin(), spaced.end(),
            [](char letter) { return contains(std::string_view(",():"), letter); }, ' ');
        const Strings words = split_words(spaced);
        const auto keyword = std::find(words.begin(), words.end(), "import");
        if (keyword == words.end()) continue;
        const bool has_package = keyword - words.begin() >= 2 && keyword[-2] == "from";
        const std::string package = has_package ? keyword[-1] + "." : "";
        add(package);
        std::for_each(keyword + 1, words.end(), [&](const std::string& name) { add(package + name); });
    }
}

void find_javascript_imports(std::string_view line, std::vector<Import>& imports) {
    if (line.find("require") == std::string_view::npos && line.find("import") == std::string_view::npos &&
        line.find("from") == std::string_view::npos) {
        return;
    }
    for (const std::string& piece : split(replace_all(line, "'", "\""), '"')) {
        if (piece.starts_with("./") || piece.starts_with("../"))
            append(imports, {{piece}, {piece + ".js"}, {piece + "/index.js"}});
    }
}

void find_rust_module(std::string_view line, std::vector<Import>& imports) {
    take_prefix(line, "pub ");
    if (!take_prefix(line, "mod ") || !contains(line, ';')) return;
    const std::string name(trim(line.substr(0, line.find(';'))));
    append(imports, {{name + ".rs"}, {name + "/mod.rs"}});
}

bool is_name_letter(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return std::isalnum(byte) != 0 || byte >= 0x80 || letter == '_' || letter == '$' || letter == '.';
}

// Skips white space, comments and literals. Empty at the end.
std::string_view take_java_token(std::string_view& text) {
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

}  // namespace

std::string clean_source(const std::string& raw, Syntax syntax) {
    std::string text = clean_text(raw).value_or(raw);
    if (is_utf8(text) || (syntax == Syntax::python && declares_encoding(text))) return text;
    return syntax == Syntax::c ? guard_shift_jis_comments(text) : guess_utf8(text);
}

std::vector<Import> find_imports(std::string_view text, Syntax syntax) {
    std::vector<Import> imports;
    for (const std::string& line : split_lines(text)) {
        if (syntax == Syntax::c) find_c_include(trim(line), imports);
        if (syntax == Syntax::python) find_python_imports(line, imports);
        if (syntax == Syntax::javascript) find_javascript_imports(line, imports);
        if (syntax == Syntax::rust) find_rust_module(trim(line), imports);
    }
    return imports;
}

bool starts_by_including(std::string_view text, std::string_view header) {
    while ((text = trim(text)).starts_with("//") || text.starts_with("/*")) {
        const std::string_view closer = text[1] == '/' ? "\n" : "*/";
        const std::size_t end = text.find(closer, 2);
        // A backslash could carry the comment on, or end it early.
        if (end == std::string_view::npos || (text.substr(0, end + 1).find("\\\n") != std::string_view::npos))
            return false;
        text.remove_prefix(end + closer.size());
    }
    std::vector<Import> imports;
    find_c_include(text.substr(0, text.find('\n')), imports);
    return !imports.empty() && imports.front().path == header;
}

JavaNames find_java_names(std::string_view text) {
    JavaNames names;
    std::string package;
    std::string current;
    std::string_view previous;
    bool is_public = false;
    int depth = 0;
    for (std::string_view token; !(token = take_java_token(text)).empty(); previous = token) {
        depth += token == "{" ? 1 : token == "}" ? -1 : 0;
        if (depth == 0 && previous == "package") package = std::string(token) + ".";
        if (depth == 0 && token == "public") is_public = true;
        if (depth == 0 &&
            (previous == "class" || previous == "interface" || previous == "enum" || previous == "record")) {
            current = token;
            if (std::exchange(is_public, false)) names.public_class = current;
        }
        const bool is_main = depth == 1 && previous == "void" && token == "main";
        if (is_main && (names.main_class.empty() || current == names.public_class))
            names.main_class = package + current;
    }
    return names;
}

}  // namespace grader::sources
