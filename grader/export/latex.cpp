#include "export/latex.hpp"

#include <md4c.h>

#include <algorithm>

#include "base/text.hpp"
#include "booklet/markdown.hpp"

namespace grader::exporting {
namespace {

std::string attribute_text(const MD_ATTRIBUTE& attribute) {
    return attribute.size == 0 ? "" : std::string(attribute.text, attribute.size);
}

// An address or a file's name, as a command's argument.
std::string latex_address(const MD_ATTRIBUTE& attribute) {
    return substitute(attribute_text(attribute),
                      {{"\\", "/"}, {"{", "%7B"}, {"}", "%7D"}, {"%", "\\%"}, {"#", "\\#"}});
}

class LatexWriter {
public:
    void block(MD_BLOCKTYPE type, const void* detail, bool opens) {
        switch (type) {
            case MD_BLOCK_QUOTE: return environment("quote", opens);
            case MD_BLOCK_UL: return environment("itemize", opens);
            case MD_BLOCK_OL: return environment("enumerate", opens);
            case MD_BLOCK_LI: return put(opens ? "\\item{} " : "\n");
            case MD_BLOCK_P: return put(opens ? "" : "\n\n");
            case MD_BLOCK_H:
                if (!opens) return put("}\n\n");
                return put(static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level <= 2 ? "\\section*{"
                                                                                     : "\\subsection*{");
            case MD_BLOCK_CODE: is_verbatim_ = opens; return environment("verbatim", opens);
            case MD_BLOCK_TABLE:
                if (!opens) return put("\\end{tabular}\n\n");
                return put("\\begin{tabular}{" +
                           std::string(static_cast<const MD_BLOCK_TABLE_DETAIL*>(detail)->col_count, 'l') +
                           "}\n");
            case MD_BLOCK_THEAD: return put(opens ? "" : "\\hline\n");
            case MD_BLOCK_TR: starts_row_ = true; return put(opens ? "{}" : " \\\\\n");
            case MD_BLOCK_TH:
            case MD_BLOCK_TD:
                if (opens && !starts_row_) put(" & ");
                starts_row_ = false;
                return;
            default: return;
        }
    }

    void span(MD_SPANTYPE type, const void* detail, bool opens) {
        switch (type) {
            case MD_SPAN_EM: return put(opens ? "\\emph{" : "}");
            case MD_SPAN_STRONG: return put(opens ? "\\textbf{" : "}");
            case MD_SPAN_CODE: return put(opens ? "\\texttt{" : "}");
            case MD_SPAN_LATEXMATH: return put("$");
            case MD_SPAN_LATEXMATH_DISPLAY: return put(opens ? "\\[" : "\\]");
            case MD_SPAN_A:
                return put(opens
                               ? "\\href{" +
                                     latex_address(static_cast<const MD_SPAN_A_DETAIL*>(detail)->href) + "}{"
                               : "}");
            case MD_SPAN_IMG:
                if (opens)
                    put("\\includegraphics[width=0.6\\textwidth]{" +
                        latex_address(static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src) + "}");
                open_images_ += opens ? 1 : -1;
                return;
            default: return;
        }
    }

    void text(MD_TEXTTYPE type, std::string_view part) {
        if (is_verbatim_) return put(replace_all(part, "\\end{verbatim}", "\\end {verbatim}"));
        if (type == MD_TEXT_BR) return put("\\newline\n");
        if (type == MD_TEXT_LATEXMATH || type == MD_TEXT_SOFTBR) return put(part);
        const Substitutions entities{{"&lt;", "<"},   {"&gt;", ">"},    {"&le;", "≤"}, {"&ge;", "≥"},
                                     {"&nbsp;", " "}, {"&quot;", "\""}, {"&amp;", "&"}};
        put(latex_text(type == MD_TEXT_ENTITY ? substitute(std::string(part), entities) : std::string(part)));
    }

    std::string result;

private:
    // A picture's description is not printed.
    void put(std::string_view part) {
        if (open_images_ == 0) result += part;
    }

    void environment(const std::string& name, bool opens) {
        put(opens ? "\\begin{" + name + "}\n" : "\\end{" + name + "}\n\n");
    }

    bool is_verbatim_ = false;
    bool starts_row_ = false;
    int open_images_ = 0;
};

template <auto Member, bool Opens, typename Type>
int call_writer(Type type, void* detail, void* writer) {
    (static_cast<LatexWriter*>(writer)->*Member)(type, detail, Opens);
    return 0;
}

}  // namespace

std::string latex_text(std::string_view text) {
    // The statement's fonts lack the mathematical signs.
    static const Substitutions spellings{{"\\", "\\textbackslash{}"},
                                         {"^", "\\textasciicircum{}"},
                                         {"~", "\\textasciitilde{}"},
                                         {"<", "\\textless{}"},
                                         {">", "\\textgreater{}"},
                                         {"|", "\\textbar{}"},
                                         {"--", "-{}-"},
                                         {"≤", "$\\le$"},
                                         {"≥", "$\\ge$"},
                                         {"≠", "$\\ne$"},
                                         {"×", "$\\times$"},
                                         {"→", "$\\to$"},
                                         {"−", "$-$"}};
    std::string latex;
    while (!text.empty()) {
        const auto found =
            std::ranges::find_if(spellings, [&](const auto& one) { return text.starts_with(one.first); });
        if (contains(std::string_view("#$%&_{}"), text.front())) latex += '\\';
        latex += found != spellings.end() ? std::string_view(found->second) : text.substr(0, 1);
        text.remove_prefix(found != spellings.end() ? found->first.size() : 1);
    }
    return replace_all(latex, "$$\\", "${}$\\");
}

std::string latex_from_markdown(std::string_view markdown) {
    const MD_PARSER parser{.flags = booklet::markdown_flags(),
                           .enter_block = call_writer<&LatexWriter::block, true, MD_BLOCKTYPE>,
                           .leave_block = call_writer<&LatexWriter::block, false, MD_BLOCKTYPE>,
                           .enter_span = call_writer<&LatexWriter::span, true, MD_SPANTYPE>,
                           .leave_span = call_writer<&LatexWriter::span, false, MD_SPANTYPE>,
                           .text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* writer) {
                               static_cast<LatexWriter*>(writer)->text(type, {text, size});
                               return 0;
                           }};
    LatexWriter writer;
    md_parse(markdown.data(), static_cast<MD_SIZE>(markdown.size()), &parser, &writer);
    return std::string(trim(writer.result)) + "\n";
}

}  // namespace grader::exporting
