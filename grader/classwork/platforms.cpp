#include "classwork/platforms.hpp"

#include <algorithm>

#include "classwork/name_pattern.hpp"
#include "classwork/receipts.hpp"

namespace grader::classwork {
namespace {

Upload upload_from(const Path& path, const Layout& layout, Captures captures) {
    const std::string student(trim(captures["student"]));
    const std::string& id = captures["id"];
    return {.path = path,
            .platform = layout.platform,
            .student = student.empty() ? layout.id_prefix + id : student,
            .id = id,
            .accounts = id.empty() || is_number(id) ? Strings{} : Strings{id},
            .is_late = layout.is_late,
            .time = parse_moment(captures["time"]),
            .file = captures["file"]};
}

struct LayoutWalk {
    const Layout& layout;
    FileNameDecoder& names;
    std::size_t shortest_student = 0;
    Strings levels = split(layout.pattern, '/');  // the last is empty if the work is a folder
    LaidOut found;

    void visit(const Path& entry, std::size_t level, Captures captures) {
        const bool is_for_file = level + 1 == levels.size();
        auto own = is_for_file != is_folder(entry)
                       ? match_name(levels[level], names.decode(entry.filename().native()), shortest_student)
                       : std::nullopt;
        const bool is_work = is_for_file || levels[level + 1].empty();
        // A link within a student's folder could lead to another student's work.
        if (!own || (level > 0 && is_link(entry))) {
            if (!glob_matches(layout.besides, entry.filename())) found.strays.push_back(entry);
            return;
        }
        captures.merge(*own);
        if (is_work) return found.uploads.push_back(upload_from(entry, layout, captures));
        for (const Path& inner : list_folder(entry)) {
            if (!is_litter(inner.filename())) visit(inner, level + 1, captures);
        }
    }
};

// Of two that fit, the first counts.
const std::vector<Layout>& known_layouts() {
    using enum Platform;
    static const std::vector<Layout> layouts{
        {moodle, "{student}_{number}_assignsubmission_*/"},
        {moodle, "{student}_{number}_assignsubmission_*_{file}"},
        // Its default group has no id.
        {moodle, "{student}_assignsubmission_*/"},
        {moodle, "{student}_assignsubmission_*_{file}"},
        // The student's login follows the assignment's title. The second is the receipt.
        {blackboard, "{student}_attempt_{time}_{file}"},
        {blackboard, "{student}_attempt_{time}.txt"},
        // Brightspace. The last two are for dates in other languages.
        {other, "{number}-# - {student} - {time}/"},
        {other, "{number}-# - {student} - {time} - {file}"},
        {other, "{number}-# - {student} - *#*/"},
        {other, "{number}-# - {student} - *#* - {file}"},
        {gradescope, "submission_{number}/", "", "submission_"},
        {sakai, "{student}({id})/Submission attachment(s)/", "*"},
        {sakai, "{student}({id})_Submission attachment(s)_{file}"},
        // Moodle's VPL.
        {other, "{student} # {id}/{time}/", "*.ceg"},
        {other, "{student} - {id}/{time}/", "*.ceg"},
        {other, "{student} {number}/{time}/", "*.ceg"},
        {other, "{student}/{time}/", "*.ceg"},
        {canvas, "anon_{id}_#_{file}", "", "anon_"},
        {canvas, "LATE_anon_{id}_#_{file}", "", "anon_", true},
        {canvas, "{student}_LATE_{number}_#_{file}", "", "_", true},
        {canvas, "{student}_{number}_#_{file}"},
        // Text that was typed in, or a link.
        {canvas, "anon_{id}_{file}.html", "", "anon_"},
        {canvas, "LATE_anon_{id}_{file}.html", "", "anon_", true},
        {canvas, "{student}_LATE_{number}_{file}.html", "", "_", true},
        {canvas, "{student}_{number}_{file}.html"},
    };
    return layouts;
}

}  // namespace

LaidOut read_entry(const Path& entry, const Layout& layout, FileNameDecoder& names,
                   std::size_t shortest_student) {
    LayoutWalk walk{layout, names, shortest_student};
    walk.visit(entry, 0, {});
    return std::move(walk.found);
}

std::vector<Upload> known_uploads_in(const Path& entry, FileNameDecoder& names,
                                     std::size_t shortest_student) {
    for (const Layout& layout : known_layouts()) {
        // A student's own folders may have such names.
        if (layout.platform == Platform::gradescope && !is_file(entry.parent_path() / gradescope_index))
            continue;
        LaidOut found = read_entry(entry, layout, names, shortest_student);
        if (found.uploads.empty() || !found.strays.empty()) continue;
        if (layout.pattern.ends_with(".html")) {
            if (!contains(Strings{"text", "link"}, found.uploads.front().file)) continue;
            found.uploads.front().file += ".html";
        }
        return found.uploads;
    }
    return {};
}

bool is_platforms_index(const Path& entry) {
    return contains(Strings{gradescope_index, "index.html", "grades.csv", "grades.xls", "grades.xlsx"},
                    entry.filename().native());
}

std::string clone_prefix(const Path& folder, const std::vector<Path>& entries) {
    const std::vector<Path> clones = filtered(entries, is_folder);
    if (clones.empty()) return "";
    const auto all_start_with = [&](const std::string& prefix) {
        return std::ranges::all_of(clones, [&](const Path& clone) {
            const std::string name = clone.filename();
            return name.starts_with(prefix) && name != prefix;
        });
    };
    constexpr std::string_view suffix = "submissions";
    std::string prefix = folder.filename();
    if (prefix.ends_with("-submissions") && all_start_with(prefix.erase(prefix.size() - suffix.size())))
        return prefix;
    // The folder was renamed, or another tool made it.
    if (clones.size() < 2 ||
        !std::ranges::all_of(clones, [](const Path& clone) { return is_folder(clone / ".git"); }))
        return "";
    prefix = clones.front().filename();
    while (!prefix.empty() && !(prefix.ends_with('-') && all_start_with(prefix))) prefix.pop_back();
    return prefix;
}

std::string without_copy_mark(const std::string& stem) {
    const bool is_bracketed = stem.ends_with(')');
    const std::size_t mark = stem.rfind(is_bracketed ? '(' : '-');
    if (mark != std::string::npos && mark > 0 &&
        is_number(stem.substr(mark + 1, stem.size() - mark - (is_bracketed ? 2 : 1))))
        return std::string(trim(stem.substr(0, mark)));
    for (const std::string_view ending : {" - copy", " copy"}) {
        if (lowercase(stem).ends_with(ending)) return stem.substr(0, stem.size() - ending.size());
    }
    return stem;
}

}  // namespace grader::classwork
