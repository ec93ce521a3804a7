#include "formats/folders/class_folder.hpp"

#include <algorithm>

#include "base/printable.hpp"

namespace grader::formats {
namespace {

std::vector<Path> visible_entries(const Path& folder) {
    std::vector<Path> entries = list_folder(folder);
    std::erase_if(entries, [](const Path& entry) { return is_litter(entry.filename()); });
    return entries;
}

bool is_for(const Path& file, const std::string& problem) {
    return lowercase(file.stem().string()) == lowercase(problem);
}

std::string list_names(const std::vector<Path>& files) {
    Strings names;
    for (const Path& file : files) names.push_back(file.filename());
    return clip(join(names, ", "), 120);
}

HandedIn look_in(const Path& home, const Problem& problem, const Languages& languages) {
    const std::string student = home.filename();
    HandedIn handed{student, {.name = student + "/" + problem.name, .file = home}};
    std::vector<Path> named = visible_entries(home);
    std::erase_if(named, [&](const Path& file) { return !is_for(file, problem.name); });
    // A binary or a header may lie beside the source.
    std::vector<Path> sources = named;
    std::erase_if(sources, [&](const Path& file) { return language_of(languages, file) == nullptr; });
    if (const auto unlistable = why_unlistable(home)) {
        handed.absent = *unlistable;
    } else if (sources.size() > 1) {
        handed.absent = "more than one file, so none was judged: " + list_names(sources);
    } else if (named.empty()) {
        std::vector<Path> near = list_files(home, 100);
        std::erase_if(near, [&](const Path& file) {
            return lowercase(file.filename().string()).find(lowercase(problem.name)) == std::string::npos ||
                   language_of(languages, file) == nullptr;
        });
        handed.absent =
            "no file called " + problem.name + ".*" +
            (near.empty() ? "" : "; is it " + near.front().lexically_relative(home).string() + "?");
    } else if (sources.empty()) {
        handed.absent = "not in a known language: " + list_names(named);
    } else {
        const Path file = real_path(home) / sources.front().filename();
        handed.program =
            as_solution(make_program(student + "/" + file.filename().string(), file, "", problem, languages),
                        problem, languages);
        handed.program.boundary = real_path(home);
        handed.program.others_work = {real_path(home.parent_path()), real_path(home).parent_path()};
        if (const auto reason = why_unreadable(file, max_source_size))
            handed.absent = file.filename().string() + ": " + *reason;
    }
    return handed;
}

}  // namespace

std::vector<HandedIn> find_handed_in(const Path& folder, const Problem& problem, const Languages& languages) {
    std::vector<HandedIn> all;
    for (const Path& home : visible_entries(folder)) {
        if (is_folder(home)) all.push_back(look_in(home, problem, languages));
    }
    return all;
}

Strings find_strays(const Path& folder, const Strings& problems) {
    Strings notes;
    for (const Path& home : list_folder(folder)) {
        const std::string name = home.filename();
        if (is_litter(name) && is_folder(home) &&
            !contains(Strings{".git", ".grader", "__MACOSX", "__pycache__"}, name))
            notes.push_back(display_path(home) + " is hidden or a backup, and was not judged");
    }
    for (const Path& home : visible_entries(folder)) {
        std::vector<Path> strays = visible_entries(home);
        std::erase_if(strays, [&](const Path& file) {
            return std::any_of(problems.begin(), problems.end(),
                               [&](const std::string& problem) { return is_for(file, problem); });
        });
        if (!is_folder(home))
            notes.push_back(display_path(home) + " is in no student's folder, and was not judged");
        if (!strays.empty())
            notes.push_back(home.filename().string() +
                            " has files that are named after no problem: " + list_names(strays));
    }
    return notes;
}

}  // namespace grader::formats
