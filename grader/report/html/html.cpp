#include "report/html/html.hpp"

#include <fmt/format.h>

#include "embedded/page_script.hpp"
#include "report/html/data.hpp"
#include "report/html/document.hpp"
#include "report/score_table.hpp"

namespace grader::report {
namespace {

// Stays on the page where scripts are forbidden, as in some CI servers' viewers.
std::string plain_tables(const Report& report) {
    std::string text = summary_line(report) + "\n\n";
    if (report.is_class()) text += render_table(scoreboard(report), {}) + "\n";
    text += render_errors(report.errors, {});
    for (const ProblemReport& problem : report.problems)
        text += render_block(problem.name, 0, 2) + render_table(score_table(problem), {}) + "\n";
    return text;
}

}  // namespace

std::string render_html(const Report& report) {
    const std::string body =
        fmt::format(R"(<main><pre>{}Allow scripts to see the tests and the plots.</pre></main>
<script type="application/json" id="data">{}</script>)",
                    escape_html(plain_tables(report)), page_data(report));
    return html_document(summary_line(report), body, embedded::page_script);
}

}  // namespace grader::report
