// A folder of tests that is no package, with the settings file that may lie among them.
#pragma once

#include "formats/package.hpp"

namespace grader::formats {

// False, after noting why, if the folder is part of a package or holds one.
bool load_plain_tests(PackageReader& folder);

// Each file is an input, whatever it is called.
void load_inputs(PackageReader& folder);

// The grader's own settings for a folder of tests: some of the keys of a problem in config.json.
constexpr const char* folder_settings_name = "grader.json";

// If the folder has that file. The problem has its tests already.
void apply_folder_settings(Problem& problem, const Path& folder, const Surroundings& around,
                           Diagnostics& errors);

// The samples of an interactive problem show one of many possible dialogues, so they have no answers.
void leave_to_interactor(Problem& problem);

// For tests that were found among `files` by their names: marks the samples, makes the subtasks, and notes
// the other files.
void settle_plain_tests(Problem& problem, const std::vector<Path>& files, const Languages& languages);

// A test under a name that is not recognised must not go unnoticed.
void note_unused_files(Problem& problem, const Path& folder, const std::vector<Path>& files,
                       const Languages& languages);

}  // namespace grader::formats
