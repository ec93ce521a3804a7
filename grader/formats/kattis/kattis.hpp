// What the parts of the loader for Kattis packages share.
#pragma once

#include "formats/syntax/node.hpp"
#include "model/problem.hpp"

namespace grader::formats::kattis {

struct Package {
    Problem& problem;
    Languages& languages;
    Diagnostics& errors;
    bool is_legacy = true;
    bool is_scoring = false;
    bool has_custom_scores = false;
    Strings checker_arguments;  // for every test, before its group's
};

// A folder under data/, with the settings that it has or inherits.
struct Group {
    std::string name;  // "secret/small"; empty for data/ itself
    Path settings_file;
    Node own;
    Node inherited;  // `own` over those of its ancestors
    Indexes tests;   // its own, not those of its children
    std::vector<Group> children;

    Indexes all_tests() const;
};

// In kattis_tests.cpp. Adds the tests to the problem, and returns the group for data/.
Group read_tests(Package& package);

// In kattis_scoring.cpp.
void read_scoring(Package& package, const Group& data);

// In kattis_programs.cpp.
Strings languages_for(const std::string& code);  // the format's name for a language, in ours
void read_validators(Package& package, bool has_custom_checker, bool is_interactive);
void read_submissions(Package& package);

}  // namespace grader::formats::kattis
