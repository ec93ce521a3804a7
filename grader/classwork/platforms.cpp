#include "classwork/platforms.hpp"

#include <algorithm>
#include <cstddef>

namespace grader::classwork {
namespace {

std::string join_parts(const Strings& parts, std::size_t first, std::size_t end) {
    return join({parts.begin() + static_cast<std::ptrdiff_t>(first),
                 parts.begin() + static_cast<std::ptrdiff_t>(end)},
                "_");
}

// NAME_ID_assignsubmission_PLUGIN is a folder, or is followed by _FILE. The default group has no id.
std::optional<EntryName> read_moodle_name(const Strings& parts, bool is_folder) {
    for (std::size_t mark = 1; mark + 1 < parts.size(); ++mark) {
        if (parts[mark] != "assignsubmission") continue;
        const bool has_id = mark > 1 && is_number(parts[mark - 1]);
        const std::string file = join_parts(parts, mark + 2, parts.size());
        if (!is_folder && file.empty()) break;
        return EntryName{.platform = Platform::moodle,
                         .student = join_parts(parts, 0, has_id ? mark - 1 : mark),
                         .id = has_id ? parts[mark - 1] : "",
                         .file = is_folder ? "" : file};
    }
    return std::nullopt;
}

// NAME_LATE_USER_ATTACHMENT_FILE, or ..._USER_text.html. With anonymous grading, USER is anon_CODE, and
// there is no name.
std::optional<EntryName> read_canvas_name(const Strings& parts) {
    for (std::size_t user = 1; user + 1 < parts.size(); ++user) {
        const bool is_anonymous =
            parts[user - 1] == "anon" && (user == 1 || (user == 2 && parts[0] == "LATE"));
        const bool is_upload = user + 2 < parts.size() && is_number(parts[user + 1]);
        const bool is_page = parts[user + 1] == "text.html" || parts[user + 1] == "link.html";
        if ((!is_anonymous && !is_number(parts[user])) || (!is_upload && !is_page)) continue;
        const bool is_late = user > 1 && (is_anonymous || lowercase(parts[user - 1]) == "late");
        return EntryName{
            .platform = Platform::canvas,
            .student = is_anonymous ? "anon_" + parts[user] : join_parts(parts, 0, is_late ? user - 1 : user),
            .id = parts[user],
            .is_late = is_late,
            .file = join_parts(parts, is_upload ? user + 2 : user + 1, parts.size())};
    }
    return std::nullopt;
}

}  // namespace

std::optional<EntryName> read_entry_name(const std::string& name, bool is_folder) {
    const Strings parts = split(name, '_');
    auto entry = read_moodle_name(parts, is_folder);
    if (!entry && !is_folder) entry = read_canvas_name(parts);
    if (entry && entry->student.empty()) entry->student = "_" + entry->id;
    return entry;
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
