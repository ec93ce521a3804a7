#include "cli/publish.hpp"

#include "cli/actions.hpp"
#include "report/files/json.hpp"
#include "report/files/tables.hpp"
#include "report/html/pages.hpp"
#include "report/terminal/terminal.hpp"

namespace grader::cli {

void publish(const Report& report, const Output& output, UserFiles files) {
    show_errors(report.errors);
    if (!report.problems.empty()) output.show(report::render_terminal(report, output.screen()));
    Renderers renderers{.json = [&] { return report::render_json(report); },
                        .junit = [&] { return report::render_junit(report); },
                        .markdown = [&] { return report::render_markdown(report); },
                        .csv = [&] { return report::render_csv(report); },
                        .html = [&] { return report::render_html(report); }};
    if (!report.errors.empty() && (report.problems.empty() || output.is_for_class())) {
        output.save_refused(report.errors, renderers);
    } else {
        output.save(renderers, std::move(files));
    }
    append_step_summary(report);
    annotate(report::faults_of(report), AnnotationLevel::error);
}

}  // namespace grader::cli
