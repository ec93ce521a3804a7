// Turns a problem, with its tests made, into the files of a package for another judge or for contestants.
#pragma once

#include <map>

#include "workflow/prepare.hpp"

namespace grader::exporting {

enum class Format : std::uint8_t { kattis, kattis_legacy, cms, samples };

// In the order of the enumerators.
constexpr const char* format_names[] = {"kattis", "kattis-legacy", "cms", "samples"};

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

}  // namespace grader::exporting
