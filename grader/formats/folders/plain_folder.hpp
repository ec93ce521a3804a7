// A folder of tests that is no package, with the settings file that may lie among them.
#pragma once

#include <functional>

#include "model/problem.hpp"

namespace grader::formats {

// What a folder is read with.
struct Surroundings {
    Languages& languages;               // a package may add to them
    std::vector<Path> include_folders;  // the user's own
    std::function<Path()> new_scratch;  // an empty folder that lasts as long as the command
};

// Without tests, and with the default settings.
Problem empty_problem(const Path& folder, const Surroundings& around);

// A package, or else whatever tests are there, which may be none.
Problem load_folder(const Path& folder, const Surroundings& around, Diagnostics& errors);

// Whether it is a package, or has a judge's settings. No other tests can then be added to its own.
bool has_own_rules(const Path& folder);

// The grader's own settings for a folder of tests: some of the keys of a problem in config.json.
constexpr const char* folder_settings_name = "grader.json";

// If the folder has that file. The problem has its tests already.
void apply_folder_settings(Problem& problem, const Path& folder, const Surroundings& around,
                           Diagnostics& errors);

// The samples of an interactive problem show one of many possible dialogues, so they have no answers.
void leave_to_interactor(Problem& problem);

// A test under a name that is not recognised must not go unnoticed.
void note_unused_files(Problem& problem, const Path& folder, const std::vector<Path>& files,
                       const Languages& languages);

}  // namespace grader::formats
