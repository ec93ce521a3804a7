// Which of the files in a shared folder of tests belong to which source. docs/contests.md has the rules.
#pragma once

#include <map>
#include <set>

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

// Such as "brute" or "gen2", which name a program by its role.
bool is_helper_name(std::string_view name);

struct Share {
    std::vector<Path> own;
    std::vector<Path> common;       // of no problem in particular
    Strings others;                 // the problems whose tests are left out
    bool is_doubtful = false;       // one of those may be no problem, but a kind of test
    bool has_given_common = false;  // not all of `common` was saved by the grader's commands
    bool has_given_own = false;     // it has more of its own than what the grader's commands saved
};

class Owners {
public:
    // `files` are those under `folder`, and `sources` those that may share it.
    Owners(Path folder, std::vector<Path> files, std::set<std::string> sources);

    const std::vector<Path>& files() const { return files_; }
    Share share_of(const std::string& name) const;

    // Whether one of the sources seems to be for another problem, and not to help with this one.
    bool has_other_problems(const std::string& name) const;

private:
    // The files of one subfolder, or those whose names start alike.
    struct FileSet {
        std::vector<Path> files;
        bool has_settings = false;
        bool has_only_saved = true;
        bool has_given_test = false;
    };
    // The name is empty for files that are named after nothing. The flag is set for a subfolder.
    using FileSets = std::map<std::pair<std::string, bool>, FileSet>;

    FileSets group_files(const std::string& further_name) const;
    Share share_among(const FileSets& file_sets, const std::string& name) const;

    Path folder_;
    std::vector<Path> files_;
    std::set<std::string> sources_;
    FileSets file_sets_;
};

}  // namespace grader::formats
