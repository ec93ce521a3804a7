#include "statement/page/page.hpp"

namespace grader::statement {

// A browser copies KaTeX's a_i as "a ", "i", a zero-width space and " ", each on a line of its own, and 10^5
// as "10 ", "5" and " ". With both, the exponent comes second.
Page page_from_pasted(std::string_view text) {
    const Strings lines = split_lines(text);
    const auto line = [&](std::size_t at) {
        return at < lines.size() ? std::string_view(lines[at]) : std::string_view();
    };
    const bool has_katex =
        text.find("\n\u200b\n") != std::string::npos || text.find("10 \n") != std::string::npos;
    const auto is_index = [&](std::size_t at) {
        return !line(at).empty() && line(at).size() < 20 && !contains(line(at), ' ');
    };
    Page page;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        std::string whole = lines[at];
        while (has_katex && whole.ends_with(' ') && is_index(at + 1)) {
            const bool has_both = is_index(at + 2) && line(at + 3) == "\u200b";
            const bool is_subscript = has_both || line(at + 2) == "\u200b";
            const std::size_t rest = at + 2 + (is_subscript ? 1 : 0) + (has_both ? 1 : 0);
            if (!line(rest).starts_with(' ')) break;
            whole.pop_back();
            whole += (is_subscript ? "_{" : "^{") + lines[at + 1] + "}";
            if (has_both) whole += "^{" + lines[at + 2] + "}";
            whole += line(rest).substr(1);
            at = rest;
        }
        page.push_back({Passage::Kind::line, std::move(whole)});
    }
    return page;
}

}  // namespace grader::statement
