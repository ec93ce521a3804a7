#include "sources/preamble.hpp"

#include <algorithm>
#include <utility>

namespace grader::sources {
namespace {

constexpr std::size_t most_includes = 64;

// The line without its comments; nothing if a quote or a backslash makes them hard to tell.
std::optional<std::string> code_of(std::string_view line, bool& in_comment) {
    if (trim(line).ends_with('\\')) return std::nullopt;
    std::string code;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const std::string_view rest = line.substr(at);
        if (rest.starts_with(in_comment ? "*/" : "/*")) {
            in_comment = !in_comment;
            code += ' ';
            ++at;
        } else if (!in_comment && rest.starts_with("//")) {
            break;
        } else if (!in_comment) {
            code += line[at];
        }
    }
    const bool may_cut_literal =
        code.size() != line.size() && (std::count(code.begin(), code.end(), '"') % 2 != 0 ||
                                       code.find_first_of("'\\") != std::string::npos);
    if (may_cut_literal || code.find("R\"") != std::string::npos) return std::nullopt;
    return std::string(trim(code));
}

}  // namespace

std::vector<Preamble> preambles_of(const std::string& source) {
    // These would mean something else in a header.
    for (const char* word : {"__INCLUDE_LEVEL__", "include __FILE__", "__BASE_FILE__"}) {
        if (source.find(word) != std::string::npos) return {};
    }
    std::vector<Preamble> found;
    Preamble run;
    bool in_comment = false;
    bool has_new_include = false;
    int depth = 0;
    for (std::size_t start = 0, end = 0;
         (end = source.find('\n', start)) != std::string::npos && found.size() < most_includes;
         start = end + 1) {
        const bool began_in_comment = in_comment;
        const auto code = code_of(std::string_view(source).substr(start, end - start), in_comment);
        if (!code || (!code->empty() && (in_comment || began_in_comment)) ||
            code->find("__LINE__") != std::string::npos)
            break;
        const std::string directive = code->starts_with('#') ? std::string(trim(code->substr(1))) : "";
        const bool is_include = directive.starts_with("include");
        const bool is_option =
            directive.starts_with("pragma GCC optimize") || directive.starts_with("pragma GCC target");
        const bool is_alias = (code->starts_with("using ") || code->starts_with("typedef ")) &&
                              code->ends_with(';') && !contains(*code, '{');
        const bool is_macro = directive.starts_with("define") || directive.starts_with("undef") ||
                              directive.starts_with("el") || directive.starts_with("pragma comment");
        depth += directive.starts_with("if") ? 1 : directive.starts_with("endif") ? -1 : 0;
        const bool is_condition = directive.starts_with("if") || directive.starts_with("endif");
        if (!code->empty() && !is_include && !is_alias && !is_macro && !is_condition && !is_option) break;
        // A precompiled header does not bring back the options that it set, so the source must set them
        // again.
        if (is_option && depth > 0) break;
        run.rest += (is_option ? *code : "") + "\n";
        if (code->empty()) continue;
        run.text +=
            (directive.empty() ? *code : "#" + replace_all(directive, "include<", "include <")) + "\n";
        run.is_only_includes = run.is_only_includes && is_include && contains(*code, '<');
        has_new_include = has_new_include || is_include;
        if (depth != 0 || !std::exchange(has_new_include, false)) continue;
        found.push_back({run.text, run.rest + source.substr(end + 1), run.is_only_includes});
    }
    return found;
}

}  // namespace grader::sources
