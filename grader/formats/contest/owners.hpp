// Which of the files in a shared folder of tests belong to which source. docs/contests.md has the rules.
#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::formats {

// All names here are in lower case, and a source's is without its extension.

// Such as "a" or "c2".
bool is_problem_label(std::string_view name);

// False for words such as "sample" and for short numbers, which tests are named after in any problem.
bool can_name_problem(const std::string& name);

// The problems that a source may be for, the likeliest first: "a2_slow" gives itself, "a2" and "a".
Strings possible_problems(std::string source);

// Whether a test, by its name within the folder, is NAME/..., NAME1 or NAME-....
bool is_named_after(const std::string& test, const std::string& name);

struct Share {
    std::vector<Path> own;
    std::vector<Path> common;    // of no problem in particular
    Strings others;              // the problems whose tests are left out
    bool has_unclaimed = false;  // among those, one without a source or settings, which may be no problem
    bool is_laid_out = false;    // it has more of its own than what stress --save and add put there
};

// `sources` are those beside it.
Share share_of(const std::string& name, const Path& folder, const std::vector<Path>& files,
               const Strings& sources);

// Whether one of the sources seems to be for another problem, and not to help with this one.
bool has_other_problems(const std::string& name, const Strings& sources);

}  // namespace grader::formats
