#include "cli/hand_back.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/folder_lock.hpp"
#include "base/printable.hpp"
#include "classwork/earlier_marks.hpp"
#include "classwork/names.hpp"
#include "cli/publish.hpp"
#include "report/html/feedback.hpp"

namespace grader::cli {
namespace {

enum class PageOwner : std::uint8_t { nobody, this_student, another };

// A file that is no page has no owner, and is in the way when the pages are written.
PageOwner owner_of_page(const Path& page, const Standing& standing) {
    if (!is_as_written(page, FileKind::feedback_page)) return PageOwner::nobody;
    return report::is_feedback_for(read_file(page), standing) ? PageOwner::this_student : PageOwner::another;
}

// The page that the student has, or else a name that no other student has in this run or an earlier one.
Path page_for(const Standing& standing, const Path& folder, std::set<std::string>& taken) {
    const std::string with_id =
        standing.id.empty() ? standing.label : fmt::format("{} ({})", standing.student, standing.id);
    for (const std::string& stem : {with_id, standing.student}) {
        const std::string name = classwork::as_file_name(stem) + ".html";
        if (owner_of_page(folder / name, standing) == PageOwner::this_student &&
            taken.insert(lowercase(name)).second)
            return folder / name;
    }
    std::set<std::string> tried = taken;
    for (std::string stem = standing.label;; stem = with_id) {
        const std::string name = classwork::unused_file_name(stem, ".html", tried);
        if (owner_of_page(folder / name, standing) == PageOwner::another) continue;
        taken.insert(lowercase(name));
        return folder / name;
    }
}

// Returns those that it wrote.
std::set<Path> put_pages(const Report& report, const Path& folder, UserFiles& files) {
    std::vector<Standing> standings = rank_students(report);
    // Marks must not decide who gets which of two names that are alike.
    std::ranges::sort(standings, {}, &Standing::label);
    std::set<std::string> taken;
    std::set<Path> pages;
    for (const Standing& standing : standings) {
        const Path page = page_for(standing, folder, taken);
        if (!standing.has_mark() && (!standing.withheld.empty() || has_entry(page) ||
                                     classwork::has_earlier_mark(report, standing.key())))
            continue;
        files.put(page, FileKind::feedback_page,
                  with_checksum(FileKind::feedback_page, report::render_feedback(report, standing) + "<!-- ",
                                " -->\n"));
        pages.insert(page);
    }
    return pages;
}

void note_earlier_pages(Report& report, const Path& folder, const std::set<Path>& written) {
    Strings names;
    for (const Path& file : list_folder(folder)) {
        if (!written.contains(file) && is_as_written(file, FileKind::feedback_page))
            names.push_back(file.filename());
    }
    if (!names.empty())
        report.notes.push_back("the pages of an earlier run stay: " + clip(join(names, ", "), 200));
}

void note_scale(Report& report) {
    const std::vector<Standing> standings = rank_students(report);
    if (!report.roster || !report.roster->grade_column || standings.empty()) return;
    report.notes.push_back(fmt::format("in the roster's column {}, {} points count as {}",
                                       in_quotes(report.roster->titles[*report.roster->grade_column]),
                                       format_points(standings.front().max_score),
                                       format_points(standings.front().max_mark)));
}

}  // namespace

void hand_back(Report& report, const ClassOptions& options, const Output& output, UserFiles files) {
    // Marks that lack a problem, or some of its tests, must not reach students.
    if (!report.errors.empty()) {
        report.roster.reset();
        if (!output.marks_file().empty() || !options.feedback.empty() || !options.sources.empty())
            report.notes.emplace_back("because of the errors, no marks, pages or sources were written");
        return publish(report, output);
    }
    std::optional<FolderLock> lock;
    if (!output.marks_file().empty()) lock.emplace(output.marks_file().parent_path());
    const Diagnostics errors = classwork::keep_earlier_marks(
        report, {options.files.roster, output.earlier_marks(), !options.files.only_students.empty()});
    if (!errors.empty()) throw Refusal{errors};
    note_scale(report);
    std::set<Path> pages;
    if (!options.feedback.empty()) {
        pages = put_pages(report, real_path(options.feedback), files);
        if (options.files.only_students.empty())
            note_earlier_pages(report, real_path(options.feedback), pages);
    }
    publish(report, output, std::move(files));
    if (!options.feedback.empty())
        output.show(printable(fmt::format("Wrote {} to {}.", count_of(pages.size(), "feedback page"),
                                          options.feedback)) +
                    "\n");
}

}  // namespace grader::cli
