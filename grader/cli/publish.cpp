#include "cli/publish.hpp"

#include <algorithm>

#include "cli/actions.hpp"
#include "report/files/csv.hpp"
#include "report/files/json.hpp"
#include "report/files/junit.hpp"
#include "report/files/markdown.hpp"
#include "report/html/html.hpp"
#include "report/terminal/run.hpp"

namespace grader::cli {

void publish(const Report& report, const Output& output, UserFiles files) {
    show_errors(report.errors);
    if (!report.problems.empty()) output.show(report::render_terminal(report, output.screen()));
    Renderers renderers{.json = [&] { return report::render_json(report); },
                        .junit = [&] { return report::render_junit(report); },
                        .markdown = [&] { return report::render_markdown(report); },
                        .csv = [&] { return report::render_csv(report); },
                        .html = [&] { return report::render_html(report); }};
    // That a problem is broken is a result, which an earlier pass must not outlast. A mistyped command is
    // none.
    const bool is_result =
        !report.problems.empty() || std::ranges::any_of(report.errors, [](const Diagnostic& error) {
            return has_entry(error.place.file);
        });
    if (!report.errors.empty() && (output.is_for_class() || !is_result)) {
        output.save_failure(renderers);
    } else {
        output.save(renderers, std::move(files));
    }
    append_step_summary(report);
    annotate(report::faults_of(report), AnnotationLevel::error);
}

}  // namespace grader::cli
