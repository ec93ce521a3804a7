#include "formats/folders/foreign_packages.hpp"

#include <fmt/format.h>

#include <set>

#include "formats/folders/plain_folder.hpp"
#include "formats/package_reader.hpp"

namespace grader::formats {
namespace {

struct Marker {
    const char* tool;
    const char* file;
    // Where other programs have files of this name too:
    const char* folder = "";  // one that lies beside it
    const char* words = "";   // of which it holds any
};

constexpr Marker markers[] = {
    {"rbx", "problem.rbx.yml"},
    {"pisek", "config", "", "[task] [tests]"},
    {"sinol", "config.yml", "", "sinol_"},
    {"sinol", "config.yml", "in", "title: scores: time_limit memory_limit"},
    {"sinol", "config.yml", "prog", "title: scores: time_limit memory_limit"},
    {"sinol", "prog", "in"},
    {"sinol", "makefile.in", "in"},
    {"UOJ", "problem.conf", "", "n_tests use_builtin_"},
    {"SYZOJ", "data.yml", "", "inputFile"},
    {"Luogu", "config.yml", "", "timeLimit memoryLimit subtaskId"},
    {"Vijos", "config.ini", "input", "|"},
    {"Vijos", "Config.ini", "Input", "|"},
    {"BOCA", "description/problem.info"},
    {"Rime", "PROBLEM", "", "problem("},
};

bool is_marked(const Path& folder, const Marker& marker) {
    const Path file = folder / marker.file;
    if (!has_entry(file) || !is_folder(folder / marker.folder)) return false;
    return *marker.words == '\0' || file_mentions(file, split_words(marker.words));
}

std::optional<Diagnostic> foreign_package_at(const Path& folder) {
    for (const Marker& marker : markers) {
        if (!is_marked(folder, marker)) continue;
        return Diagnostic{
            {display_path(folder / marker.file)},
            fmt::format("packages of {} are not supported", marker.tool),
            "Its tests alone would lack its limits, checker and scores. Convert it to a Kattis, "
            "Polygon or CMS package,\nor copy the tests that you want into a folder outside it."};
    }
    return std::nullopt;
}

}  // namespace

std::optional<Diagnostic> foreign_package_around(const Path& folder) {
    // Further up, a marker is more likely to be a stray file than this folder's package.
    constexpr int max_depth = 5;
    Path outer = folder;
    for (int depth = 0; depth < max_depth && outer.has_filename(); ++depth, outer = outer.parent_path()) {
        if (auto refusal = foreign_package_at(outer)) return refusal;
    }
    return std::nullopt;
}

bool are_plain_tests(const Path& folder, const std::vector<Path>& files, Diagnostics& errors) {
    std::set<Path> inner;
    for (const Path& file : files) {
        Path parent = file.parent_path();
        while (parent != folder && is_within(parent, folder) && inner.insert(parent).second)
            parent = parent.parent_path();
    }
    std::optional<Diagnostic> refusal = foreign_package_around(folder);
    for (auto one = inner.begin(); one != inner.end() && !refusal; ++one) {
        throw_if_interrupted();
        refusal = !has_own_rules(*one)
                      ? foreign_package_at(*one)
                      : Diagnostic{{display_path(*one)},
                                   "this is a package, so the folder around it is no folder of tests",
                                   "Give --problem once for each package."};
    }
    if (refusal) errors.push_back(*refusal);
    return !refusal;
}

}  // namespace grader::formats
