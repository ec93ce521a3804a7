// A statement in one plain form, whatever it was saved as. Formulas are still in TeX, between dollars, and
// typewriter text is between backticks.
#pragma once

#include "base/text.hpp"

namespace grader::statement {

struct Passage {
    enum class Kind : std::uint8_t {
        heading,
        paragraph,
        item,  // of a list
        row,   // of a table, with tabs between its cells
        code,  // any number of lines
        line,  // of pasted text, which may be any of these
    };

    Kind kind = Kind::paragraph;
    std::string text;
};
using Page = std::vector<Passage>;

// These refuse markup that nests too deeply.
Page page_from_html(std::string_view html);
Page page_from_markdown(std::string_view markdown);
Page page_from_latex(std::string_view latex);
Page page_from_pasted(std::string_view text);

}  // namespace grader::statement
