// Folders of tests with an online judge's settings among them. docs/folders.md says what is supported.
#pragma once

#include "formats/folders/plain_folder.hpp"

namespace grader::formats {

// config.yaml, here or, as Hydro exports a problem, in testdata/. Another program's file of that name is
// none.
std::optional<Path> hydro_settings_in(const Path& folder);

// Each fills in a problem that has its name and folder.
void load_hydro(Problem& problem, const Path& settings, const Surroundings& around, Diagnostics& errors);
void load_dmoj(Problem& problem, const Surroundings& around, Diagnostics& errors);

// The detail of an error that no longer counts once the user names a checker.
constexpr std::string_view needs_own_checker = "To judge all the same, give --checker.";

}  // namespace grader::formats
