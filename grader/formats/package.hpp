// Problems as other tools lay them out. Each is judged where it lies; docs/packages.md says what is
// supported.
#pragma once

#include "model/problem.hpp"

namespace grader::formats {

// Whether the folder has the file that marks a package in any of the formats.
bool is_package(const Path& folder);

// For a folder that is a package. It may add rows to `languages`.
Problem load_package(const Path& folder, Languages& languages, Diagnostics& errors);

// The loaders, each of which fills in a problem that has its name and folder.
void load_kattis(Problem& problem, Languages& languages, Diagnostics& errors);
void load_polygon(Problem& problem, const Languages& languages, Diagnostics& errors);
void load_library_checker(Problem& problem, const Languages& languages, Diagnostics& errors);
void load_cms(Problem& problem, Languages& languages, Diagnostics& errors);
void load_tps(Problem& problem, Languages& languages, Diagnostics& errors);

// Also without problem.yaml, as DOMjudge and some contests leave them.
bool is_kattis_package(const Path& folder);

// The one that counts of task.toml, task.yaml.orig and task.yaml; empty if there is none.
Path cms_settings_file(const Path& folder);

constexpr std::size_t max_programs = 1000;
constexpr std::size_t max_expected_results = 10'000'000;  // programs times tests

// For the loaders: false, after noting why, if so many programs are too many for the problem's tests.
bool has_room_for(const Problem& problem, std::size_t programs, Diagnostics& errors);

// For the loaders: names a file or folder that is passed over.
void warn(Problem& problem, const Path& path, const std::string& message);

// For the loaders: a program of the package, named by its path within it. A language that is not known here
// is no error, since only that program is affected.
Program package_program(const Problem& problem, const Path& file, const std::string& language,
                        const Languages& languages, Diagnostics& errors);

// For the loaders: what a solution must and may get on these tests. Here PC counts as AC, and MLE and OLE as
// RE, wherever the list does not tell them apart.
TestRule rule_for(Indexes tests, const Verdicts& permitted, const Verdicts& required);

}  // namespace grader::formats
