#include "classwork/exports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "classwork/collector.hpp"
#include "classwork/names.hpp"
#include "classwork/platforms.hpp"
#include "classwork/receipts.hpp"
#include "formats/syntax/zip_file.hpp"

namespace grader::classwork {
namespace {

// Without notes on encodings, since the entry may turn out to be of no interest.
Upload first_upload_in(const Path& entry, const std::optional<Layout>& layout = {}) {
    Strings notes;
    FileNameDecoder names{.notes = notes};
    const auto uploads = layout ? read_entry(entry, *layout, names).uploads : known_uploads_in(entry, names);
    return uploads.empty() ? Upload{} : uploads.front();
}

Platform platform_of(const Path& entry) {
    return first_upload_in(entry).platform;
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
    const auto uploads = transformed(filtered(visible_entries(folder), std::not_fn(is_platforms_index)),
                                     [](const Path& entry) { return first_upload_in(entry); });
    std::set<std::string> students;
    for (const Upload& upload : uploads) students.insert(upload.student);
    return contains_by(uploads, &Upload::platform, Platform::moodle) ||
           (students.size() > 1 && !contains_by(uploads, &Upload::platform, Platform::none));
}

// One export.
class ExportReader {
public:
    ExportReader(const std::string& path, const ExportSettings& settings, Path scratch, Exports& all)
        : path_(path),
          settings_(settings),
          scratch_(std::move(scratch)),
          all_(all),
          names_{path, settings.languages.front().encoding, all.notes} {}

    std::vector<Student> read() {
        opened_ = open();
        if (opened_.empty()) return {};
        const Path folder = without_wrappers(opened_);
        all_.places.push_back(folder);
        for (const Path& entry : list_folder(folder)) {
            const std::string name = entry.filename();
            if (is_litter_in_export(entry) && is_folder(entry) &&
                !contains(Strings{".git", ".grader", "__MACOSX", "__pycache__"}, name))
                note(entry, "is hidden or a backup, and was not judged");
        }
        std::map<std::pair<std::string, std::string>, std::size_t> indexes;
        std::vector<std::vector<Upload>> by_student;
        for (const Upload& upload :
             settings_.layout ? laid_out_as(*settings_.layout, folder) : uploads_in(folder)) {
            const auto [known, is_new] = indexes.try_emplace({upload.student, upload.id}, by_student.size());
            if (is_new) by_student.emplace_back();
            by_student[known->second].push_back(upload);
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

    // Zipping or unzipping often adds a folder around the class.
    Path without_wrappers(const Path& folder) const {
        const std::vector<Path> entries = visible_entries(folder);
        if (entries.size() != 1 || !is_folder(entries[0]) || is_link(entries[0]) ||
            first_upload_in(entries[0], settings_.layout).platform != Platform::none)
            return folder;
        const std::vector<Path> inner = visible_entries(entries[0]);
        const auto has = [&](const auto& predicate) { return std::ranges::any_of(inner, predicate); };
        const auto is_work = [&](const Path& entry) {
            return entry.filename() == "src" ||
                   contains_by(settings_.problems, name_key, name_key(entry.stem().native()));
        };
        const auto is_source = [&](const Path& entry) {
            return !is_folder(entry) && language_of(settings_.languages, entry) != nullptr;
        };
        const auto hand_ins = std::ranges::count_if(
            inner, [](const Path& entry) { return is_folder(entry) || is_archive(entry); });
        // A folder that holds only one student's folder is common, and a zip that does is not.
        const bool holds_students = (is_zip_ && has(is_folder)) || (hand_ins > 1 && !has(is_source));
        const bool wraps = settings_.layout || has(is_named_by_platform) ||
                           !clone_prefix(entries[0], inner).empty() || (holds_students && !has(is_work));
        return wraps ? without_wrappers(entries[0]) : folder;
    }

    std::vector<Upload> laid_out_as(const Layout& layout, const Path& folder) {
        std::vector<Upload> uploads;
        for (const Path& entry : visible_entries(folder)) {
            const LaidOut found = read_entry(entry, layout, names_);
            append(uploads, found.uploads);
            for (const Path& stray : found.strays) note(stray, "does not fit --layout, and was not judged");
        }
        return uploads;
    }

    std::vector<Upload> uploads_in(const Path& folder) {
        std::vector<Path> entries;
        for (const Path& entry : visible_entries(folder))
            append(entries, holds_an_export(entry) ? visible_entries(entry) : std::vector{entry});
        const std::string prefix = clone_prefix(folder, entries);
        std::vector<Upload> uploads;
        for (const Path& entry : entries) {
            const std::string name = names_.decode(entry.filename().native());
            if (const auto known = known_uploads_in(entry, names_); !known.empty()) {
                append(uploads, known);
            } else if (is_folder(entry) && !prefix.empty()) {
                uploads.push_back({entry, Platform::github,
                                   names_.decode(entry.filename().native().substr(prefix.size()))});
            } else if (is_folder(entry)) {
                uploads.push_back({.path = entry, .student = name});
            } else if (is_archive(entry)) {
                uploads.push_back({.path = entry,
                                   .student = replace_all(Path(name).stem().native(), ".tar", ""),
                                   .file = name});
            } else if (!is_platforms_index(entry)) {
                note(entry, "is in no student's folder, and was not judged");
            }
        }
        apply_receipts(uploads, scratch_ / "index", names_, all_.errors);
        return uploads;
    }

    HandIn collect_hand_in(const std::vector<Upload>& uploads, const Path& scratch) {
        HandIn work{.export_name = real_path(path_).filename(), .time = uploads.front().time};
        Collector collector(work, scratch, names_);
        for (const Upload& upload : uploads) {
            work.is_late = work.is_late || upload.is_late;
            if (upload.file.empty()) {
                collector.add_folder(upload.path, is_zip_);
                const Path above = real_path(upload.path).parent_path();
                if (above != upload.path.parent_path()) all_.places.push_back(above);
            } else {
                collector.add_loose_file(upload.path, upload.file);
            }
        }
        if (uploads.front().platform == Platform::canvas) collector.restore_first_names();
        return work;
    }

    Student collect(const std::vector<Upload>& uploads, const Path& scratch) {
        const Upload& first = uploads.front();
        Student student{.name = first.student,
                        .id = first.id,
                        .platform = first.platform,
                        .names = {first.student},
                        .ids = first.id.empty() ? Strings{} : Strings{first.id},
                        .accounts = first.accounts};
        // Where one time is unknown, so is the order.
        const bool is_dated =
            std::ranges::all_of(uploads, [](const Upload& one) { return one.time.has_value(); });
        std::map<std::int64_t, std::vector<Upload>> by_time;
        for (Upload upload : uploads) {
            if (!is_dated) upload.time.reset();
            by_time[upload.time.value_or(Moment{}).utc()].push_back(upload);
        }
        for (const auto& [time, together] : by_time) {
            HandIn& work =
                student.hand_ins.emplace_back(collect_hand_in(together, scratch / std::to_string(time)));
            if (work.time && by_time.size() > 1) work.export_name = format_moment(*work.time);
        }
        return student;
    }

    void note(const Path& entry, const std::string& what) {
        all_.notes.push_back((Path(path_) / entry.lexically_relative(opened_)).string() + " " + what);
    }

    const std::string& path_;
    const ExportSettings& settings_;
    Path scratch_;
    Path opened_;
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
            (has_lasting_ids(wanted.platform) || student.name == wanted.name))
            return &student;
    }
    return nullptr;
}

}  // namespace

// Moodle's ids are for one assignment, so they tell namesakes apart only in exports that share some.
void add_later_export(std::vector<Student>& students, std::vector<Student> later, Strings& notes) {
    const bool shares_ids = std::ranges::any_of(later, [&](const Student& student) {
        return has_lasting_ids(student.platform) || with_same_id(students, student) != nullptr;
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

Exports read_exports(const Strings& paths, const ExportSettings& settings, const Path& scratch) {
    Exports all{.places = {scratch}};
    for (std::size_t i = 0; i < paths.size(); ++i)
        all.students.push_back(ExportReader(paths[i], settings, scratch / std::to_string(i), all).read());
    return all;
}

}  // namespace grader::classwork
