#include "cli/hand_back.hpp"

#include <fmt/format.h>

#include "base/folder_lock.hpp"
#include "base/printable.hpp"
#include "classwork/earlier_marks.hpp"
#include "classwork/feedback_pages.hpp"
#include "cli/publish.hpp"

namespace grader::cli {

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
    const Diagnostics errors = classwork::keep_earlier_marks(
        report, {options.files.roster, output.earlier_marks(), is_some_students, encoding});
    if (!errors.empty()) throw Refusal{errors};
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
