#include "classwork/class_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/printable.hpp"
#include "classwork/earlier_marks.hpp"
#include "classwork/names.hpp"
#include "report/html/pages.hpp"

namespace grader::classwork {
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
        const std::string name = as_file_name(stem) + ".html";
        if (owner_of_page(folder / name, standing) == PageOwner::this_student &&
            taken.insert(lowercase(name)).second)
            return folder / name;
    }
    std::set<std::string> tried = taken;
    for (std::string stem = standing.label;; stem = with_id) {
        const std::string name = unused_file_name(stem, ".html", tried);
        if (owner_of_page(folder / name, standing) == PageOwner::another) continue;
        taken.insert(lowercase(name));
        return folder / name;
    }
}

}  // namespace

std::size_t put_feedback_pages(Report& report, const Path& folder, bool is_some_students, UserFiles& files) {
    std::vector<Standing> standings = rank_students(report);
    // Marks must not decide who gets which of two names that are alike.
    std::ranges::sort(standings, {}, &Standing::label);
    std::set<std::string> taken;
    std::set<Path> pages;
    for (const Standing& standing : standings) {
        const Path page = page_for(standing, folder, taken);
        if (!standing.has_mark() &&
            (!standing.withheld.empty() || has_entry(page) || has_earlier_mark(report, standing.key())))
            continue;
        files.put(page, FileKind::feedback_page,
                  with_checksum(FileKind::feedback_page, report::render_feedback(report, standing) + "<!-- ",
                                " -->\n"));
        pages.insert(page);
    }
    Strings earlier;
    for (const Path& file : is_some_students ? std::vector<Path>{} : list_folder(folder)) {
        if (!pages.contains(file) && is_as_written(file, FileKind::feedback_page))
            earlier.push_back(file.filename());
    }
    if (!earlier.empty())
        report.notes.push_back("the pages of an earlier run stay: " + clip(join(earlier, ", "), 200));
    return pages.size();
}

}  // namespace grader::classwork
