// Tells a folder's format, and loads it. A package is judged where it lies; the manual says what is
// supported.
#pragma once

#include "formats/package_reader.hpp"

namespace grader::formats {

// A package, or else whatever tests are there, which may be none.
Problem load_folder(const Path& folder, const Surroundings& around, Diagnostics& errors);

// Without tests, and with the default settings.
Problem empty_problem(const Path& folder, const Surroundings& around);

// Whether the folder has the file that marks a package in any of the formats.
bool is_package(const Path& folder);

// Whether it is a package, or has a judge's settings. No other tests can then be added to its own.
bool has_own_rules(const Path& folder);

void load_kattis(PackageReader& package);
void load_polygon(PackageReader& package);
void load_library_checker(PackageReader& package);
void load_cms(PackageReader& package);
void load_tps(PackageReader& package);
void load_hydro(PackageReader& package, const Path& settings);
void load_dmoj(PackageReader& package);

// Also without problem.yaml, as DOMjudge and some contests leave them.
bool is_kattis_package(const Path& folder);

// The one that counts of task.toml, task.yaml.orig and task.yaml; empty if there is none.
Path cms_settings_file(const Path& folder);

// config.yaml, here or, as Hydro exports a problem, in testdata/. Not another program's file of that name.
std::optional<Path> hydro_settings_in(const Path& folder);

}  // namespace grader::formats
