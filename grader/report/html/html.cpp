#include "report/html/pages.hpp"

#include "embedded/page_script.hpp"
#include "embedded/report_template.hpp"
#include "report/html/data.hpp"
#include "report/html/document.hpp"
#include "report/score_table.hpp"

namespace grader::report {
namespace {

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
    return html_document(summary_line(report), embedded::report_template,
                         {{"tables", plain_tables(report)}, {"data", page_data(report)}},
                         embedded::page_script);
}

}  // namespace grader::report
