#include "sources/preamble.hpp"

#include <algorithm>
#include <utility>

#include "sources/lexer.hpp"

namespace grader::sources {

std::vector<Preamble> preambles_of(const std::string& source) {
    constexpr std::size_t most_includes = 64;
    // These would mean something else in a header.
    if (contains_any(source, {"__INCLUDE_LEVEL__", "include __FILE__", "__BASE_FILE__"})) return {};
    std::vector<Preamble> found;
    Preamble run;
    bool has_new_include = false;
    std::size_t taken = 0;
    Lexer lexer(source, Syntax::c);
    for (Token first = lexer.next(); is_among(first.text, "# using typedef") && found.size() < most_includes;
         first = lexer.next()) {
        // One directive, or one alias up to its semicolon.
        Token last = first;
        Token ending = lexer.next();
        for (; first.is_in_directive ? !ending.is_line_end() : ending && !is_among(ending.text, "; { #");
             ending = lexer.next())
            last = ending;
        const std::string code = source.substr(first.offset, last.end - first.offset);
        if (ending.text != ";" || contains_text(code, "__LINE__")) break;
        const std::string directive(first.is_in_directive ? trim(std::string_view(code).substr(1)) : "");
        const auto is_any = [&](auto... names) { return (directive.starts_with(names) || ...); };
        const bool is_include = is_any("include");
        // A precompiled header does not restore the options that it set, so they stay in the source too.
        const bool is_option = is_any("pragma GCC optimize", "pragma GCC target") && !first.is_conditional;
        if (first.text == "#" && !is_include && !is_option &&
            !is_any("define", "undef", "if", "el", "endif", "pragma comment"))
            break;
        const std::string_view passed = std::string_view(source).substr(taken, ending.end - taken);
        taken = ending.end;
        if (is_option) run.rest += passed;
        if (!is_option) run.rest.append(static_cast<std::size_t>(std::ranges::count(passed, '\n')), '\n');
        run.text +=
            directive.empty() ? code + ";\n" : "#" + replace_all(directive, "include<", "include <") + "\n";
        run.is_only_includes = run.is_only_includes && is_include && contains(code, '<');
        has_new_include = has_new_include || is_include;
        if (!ending.is_conditional && std::exchange(has_new_include, false))
            found.push_back({run.text, run.rest + source.substr(taken), run.is_only_includes});
    }
    return found;
}

}  // namespace grader::sources
