// Turns a problem, with its tests made, into the files of a package for another judge or for contestants.
#pragma once

#include <map>

#include "workflow/prepare.hpp"

namespace grader::exporting {

enum class Format : std::uint8_t { kattis, kattis_legacy, domjudge, cms, samples };

// In the order of the enumerators.
constexpr const char* format_names[] = {"kattis", "kattis-legacy", "domjudge", "cms", "samples"};

struct Entry {
    Data data;
    bool is_executable = false;
    std::string same_as;  // the path of another entry, if this one may be a link to that
};

using Files = std::map<std::string, Entry>;  // by their paths within the package

struct Request {
    const Problem& problem;
    const Languages& languages;
    const workflow::Prepared& prepared;
    judge::Worker& worker;  // which also knows static_languages()
    Format format;
    bool denies_partial_credit = false;  // the user's word that the checkers give none
};

struct Package {
    Files files;
    Strings refusals;  // what the format cannot express, and scores depend on. If any, `files` are of no use.
    Strings warnings;  // what is left out without changing a score
};

// CMS takes a checker only as one executable file. These build such files.
Languages static_languages();

// Whether the package holds this test.
bool is_exported(const Problem& problem, const TestCase& test, Format format);

Package make_package(const Request& request);

// One subtask of all the tests in place of its own, and what is then expected of each solution.
void make_pass_fail(Problem& problem);

// The packages of several problems as one, with the list of them that the judge reads. Zip files are made in
// the empty folder `scratch`. Refuses names that the judge could not tell apart.
Files make_contest(const Workspace& workspace, const std::vector<Files>& packages, Format format,
                   const Path& scratch);

}  // namespace grader::exporting
