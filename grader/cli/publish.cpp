#include "cli/publish.hpp"

#include <fmt/format.h>

#include "base/folder_lock.hpp"
#include "base/printable.hpp"
#include "classwork/class_report.hpp"
#include "classwork/earlier_marks.hpp"
#include "cli/actions.hpp"
#include "report/files/gradescope.hpp"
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
    if (report::has_final_score(report))
        renderers.gradescope = [&] { return report::render_gradescope(report); };
    if (!report.errors.empty() && (report.problems.empty() || output.is_for_class())) {
        output.save_refused(report.errors, renderers);
    } else {
        output.save(renderers, std::move(files));
    }
    append_step_summary(report);
    annotate(report::faults_of(report), AnnotationLevel::error);
}

void hand_back(Report& report, const ClassOptions& options, const std::string& encoding, const Output& output,
               UserFiles files) {
    // Marks that lack a problem, or some of its tests, must not reach students.
    if (!report.errors.empty()) {
        report.roster.reset();
        if (!output.marks_file().empty() || !options.feedback.empty() || !options.sources.empty())
            report.notes.emplace_back("because of the errors, no marks, pages or sources were written");
        return publish(report, output);
    }
    std::optional<FolderLock> lock;
    if (!output.marks_file().empty()) lock.emplace(output.marks_file().parent_path());
    const bool is_some_students = !options.files.only_students.empty();
    refuse_if_any(classwork::keep_earlier_marks(
        report, {options.files.roster, output.earlier_marks(), is_some_students, encoding}));
    const std::size_t pages =
        options.feedback.empty()
            ? 0
            : classwork::put_feedback_pages(report, real_path(options.feedback), is_some_students, files);
    publish(report, output, std::move(files));
    if (!options.feedback.empty())
        output.show(
            printable(fmt::format("Wrote {} to {}.", count_of(pages, "feedback page"), options.feedback)) +
            "\n");
}

}  // namespace grader::cli
