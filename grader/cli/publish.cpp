#include "cli/publish.hpp"

#include "cli/actions.hpp"
#include "report/files/csv.hpp"
#include "report/files/json.hpp"
#include "report/files/junit.hpp"
#include "report/files/markdown.hpp"
#include "report/html/html.hpp"
#include "report/terminal/run.hpp"

namespace grader::cli {

void publish(const Report& report, const ReportOptions& options, const Output& output) {
    show_errors(report.errors);
    if (!report.problems.empty()) output.show(report::render_terminal(report, output.screen()));
    output.save(options.json, [&] { return report::render_json(report); });
    output.save(options.junit, [&] { return report::render_junit(report); });
    output.save(options.markdown, [&] { return report::render_markdown(report); });
    output.save(options.csv, [&] { return report::render_csv(report); });
    output.save(options.html, [&] { return report::render_html(report); });
    append_step_summary(report);
    annotate(report::faults_of(report), AnnotationLevel::error);
}

}  // namespace grader::cli
