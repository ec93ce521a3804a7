#include "classwork/exports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "classwork/collector.hpp"
#include "classwork/names.hpp"
#include "classwork/platforms.hpp"
#include "formats/syntax/zip_file.hpp"

namespace grader::classwork {
namespace {

Platform platform_of(const Path& entry) {
    return read_entry_name(entry.filename(), is_folder(entry)).value_or(EntryName{}).platform;
}

// A name such as ".NET team" is no litter. What macOS and editors put beside the work is.
bool is_litter_in_export(const Path& entry) {
    const std::string name = entry.filename();
    return is_litter(name) &&
           (platform_of(entry) != Platform::moodle || name.starts_with("._") || name.ends_with('~'));
}

std::vector<Path> visible_entries(const Path& folder) {
    return filtered(list_folder(folder), std::not_fn(is_litter_in_export));
}

bool is_named_by_platform(const Path& entry) {
    return platform_of(entry) != Platform::none;
}

// A section's export, or the whole one beside other files. A student's own file may look like one of
// Canvas's.
bool holds_an_export(const Path& folder) {
    if (!is_folder(folder) || is_link(folder) || is_named_by_platform(folder)) return false;
    const std::vector<Path> entries = visible_entries(folder);
    std::set<std::string> students;
    for (const Path& entry : entries) {
        if (const auto name = read_entry_name(entry.filename(), is_folder(entry)))
            students.insert(name->student);
    }
    return contains_by(entries, platform_of, Platform::moodle) ||
           (students.size() > 1 && std::ranges::all_of(entries, is_named_by_platform));
}

// Zipping or unzipping often adds a folder around the class.
Path without_wrappers(const Path& folder, bool was_zipped, const Strings& problems) {
    const std::vector<Path> entries = visible_entries(folder);
    if (entries.size() != 1 || !is_folder(entries[0]) || is_link(entries[0]) ||
        is_named_by_platform(entries[0]))
        return folder;
    const std::vector<Path> inner = visible_entries(entries[0]);
    const auto has = [&](const auto& predicate) { return std::ranges::any_of(inner, predicate); };
    const auto is_work = [&](const Path& entry) {
        return entry.filename() == "src" || contains_by(problems, name_key, name_key(entry.stem().native()));
    };
    const bool wraps = has(is_named_by_platform) || !clone_prefix(entries[0], inner).empty() ||
                       (was_zipped && has(is_folder) && !has(is_work));
    return wraps ? without_wrappers(entries[0], was_zipped, problems) : folder;
}

// One export.
class ExportReader {
public:
    ExportReader(const std::string& path, const std::string& encoding, Path scratch, Exports& all)
        : path_(path), scratch_(std::move(scratch)), all_(all), names_{path, encoding, all.notes} {}

    std::vector<Student> read(const Strings& problems) {
        const Path opened = open();
        if (opened.empty()) return {};
        const Path folder = without_wrappers(opened, is_zip_, problems);
        all_.places.push_back(folder);
        for (const Path& entry : list_folder(folder)) {
            const std::string name = entry.filename();
            if (is_litter_in_export(entry) && is_folder(entry) &&
                !contains(Strings{".git", ".grader", "__MACOSX", "__pycache__"}, name))
                note(entry, opened, "is hidden or a backup, and was not judged");
        }
        std::vector<Path> entries;
        for (const Path& entry : visible_entries(folder))
            append(entries, holds_an_export(entry) ? visible_entries(entry) : std::vector{entry});
        const std::string prefix = clone_prefix(folder, entries);
        std::map<std::pair<std::string, std::string>, std::size_t> indexes;
        std::vector<std::vector<std::pair<Path, EntryName>>> by_student;
        for (const Path& entry : entries) {
            const auto name = name_of_entry(entry, prefix);
            if (!name) {
                note(entry, opened, "is in no student's folder, and was not judged");
                continue;
            }
            const auto [known, is_new] = indexes.try_emplace({name->student, name->id}, by_student.size());
            if (is_new) by_student.emplace_back();
            by_student[known->second].emplace_back(entry, *name);
        }
        std::vector<Student> students;
        students.reserve(by_student.size());
        for (const auto& own : by_student)
            students.push_back(collect(own, scratch_ / std::to_string(students.size())));
        return students;
    }

private:
    // Empty after noting why not.
    Path open() {
        const std::size_t errors = all_.errors.size();
        is_zip_ = !is_folder(path_);
        // A folder of clones is known by its name.
        const Path folder =
            is_zip_ ? scratch_ / "zip" / as_file_name(Path(path_).stem().native()) : real_path(path_);
        if (!is_zip_) {
            if (const auto reason = why_unlistable(path_)) all_.errors.push_back({{path_}, *reason});
        } else if (const auto reason = why_unreadable(path_, INT64_MAX)) {
            all_.errors.push_back({{path_}, *reason + "; --submissions takes a folder or a zip"});
        } else {
            make_folders(folder);
            formats::unpack_zip(absolute_path(path_), folder, all_.errors, {.is_lenient = true});
        }
        return all_.errors.size() == errors ? folder : Path();
    }

    std::optional<EntryName> name_of_entry(const Path& entry, const std::string& clone_prefix) {
        const std::string name = names_.decode(entry.filename().native());
        if (auto read = read_entry_name(name, is_folder(entry))) return read;
        if (is_folder(entry) && !clone_prefix.empty())
            return EntryName{Platform::github,
                             names_.decode(entry.filename().native().substr(clone_prefix.size()))};
        if (is_folder(entry)) return EntryName{.student = name};
        if (is_archive(entry))
            return EntryName{.student = replace_all(Path(name).stem().native(), ".tar", ""), .file = name};
        return std::nullopt;
    }

    Student collect(const std::vector<std::pair<Path, EntryName>>& entries, const Path& scratch) {
        const EntryName& first = entries.front().second;
        HandIn work{.export_name = real_path(path_).filename()};
        Collector collector(work, scratch, names_);
        for (const auto& [entry, name] : entries) {
            work.is_late = work.is_late || name.is_late;
            if (name.file.empty()) {
                collector.add_folder(entry, is_zip_);
                const Path above = real_path(entry).parent_path();
                if (above != entry.parent_path()) all_.places.push_back(above);
            } else {
                collector.add_loose_file(entry, name.file);
            }
        }
        if (first.platform == Platform::canvas) collector.restore_first_names();
        return {.name = first.student,
                .id = first.id,
                .platform = first.platform,
                .names = {first.student},
                .ids = first.id.empty() ? Strings{} : Strings{first.id},
                .hand_ins = {std::move(work)}};
    }

    void note(const Path& entry, const Path& opened, const std::string& what) {
        all_.notes.push_back((Path(path_) / entry.lexically_relative(opened)).string() + " " + what);
    }

    const std::string& path_;
    Path scratch_;
    Exports& all_;
    FileNameDecoder names_;
    bool is_zip_ = false;
};

std::vector<Student*> all_called(std::vector<Student>& students, const Student& wanted) {
    std::vector<Student*> found;
    for (Student& student : students) {
        // Canvas drops spaces and capitals.
        const bool is_alike = student.platform == wanted.platform
                                  ? student.name == wanted.name
                                  : name_key(student.name) == name_key(wanted.name);
        if (is_alike) found.push_back(&student);
    }
    return found;
}

Student* with_same_id(std::vector<Student>& students, const Student& wanted) {
    for (Student& student : students) {
        if (student.platform == wanted.platform && contains(student.ids, wanted.id) &&
            (wanted.platform == Platform::canvas || student.name == wanted.name))
            return &student;
    }
    return nullptr;
}

}  // namespace

// Canvas's ids are for life. Moodle's are for one assignment, so they tell namesakes apart only in exports
// that share some.
void add_later_export(std::vector<Student>& students, std::vector<Student> later, Strings& notes) {
    const bool shares_ids = std::ranges::any_of(later, [&](const Student& student) {
        return student.platform == Platform::canvas || with_same_id(students, student) != nullptr;
    });
    std::vector<Student> newcomers;
    for (Student& student : later) {
        Student* known = with_same_id(students, student);
        std::vector<Student*> namesakes =
            known == nullptr ? all_called(students, student) : std::vector<Student*>{};
        const auto has_other_id = [&](const Student* other) {
            return !student.id.empty() && other->platform == student.platform;
        };
        if (shares_ids) std::erase_if(namesakes, has_other_id);
        if (namesakes.size() == 1 && all_called(later, student).size() == 1) {
            known = namesakes[0];
            if (has_other_id(known))
                notes.push_back(fmt::format("{} has the ids {} and {} in two assignments", student.name,
                                            known->id, student.id));
        } else if (!namesakes.empty()) {
            student.withheld_mark =
                "several students have this name, so their work in different exports cannot be joined; give "
                "a "
                "--roster, or grade the exports apart";
            for (Student* namesake : namesakes) namesake->withheld_mark = student.withheld_mark;
        }
        if (known == nullptr) {
            newcomers.push_back(student);
        } else {
            known->add_work_of(student);
        }
    }
    append(students, newcomers);
}

Exports read_exports(const Strings& paths, const std::string& encoding, const Strings& problems,
                     const Path& scratch) {
    Exports all{.places = {scratch}};
    for (std::size_t i = 0; i < paths.size(); ++i)
        all.students.push_back(
            ExportReader(paths[i], encoding, scratch / std::to_string(i), all).read(problems));
    return all;
}

}  // namespace grader::classwork
