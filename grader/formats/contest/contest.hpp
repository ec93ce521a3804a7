// A folder of sources without a config.json, in which each source has its own tests.
#pragma once

#include "formats/contest/owners.hpp"
#include "formats/folders/plain_folder.hpp"

namespace grader::formats {

// test/ or tests/, whichever holds anything.
std::optional<Path> test_folder_in(const Path& folder);

std::vector<Path> sources_in(const Path& folder, const Languages& languages);

// Whether grader listen has put a problem for this source beside it.
bool was_received(const Path& source);

struct SourceProblem {
    Problem problem;  // its selector is empty unless it is exactly what lies in one folder
    Strings others;   // the problems whose tests were left out
};

class Contest {
public:
    // The tests are those in test/ under `base`, and the editors' samples in `source_folder`.
    Contest(const Path& source_folder, const Path& base, const Surroundings& around);

    // Those that have tests under their own name.
    std::vector<Path> sources_with_tests() const;

    // It may have no tests.
    SourceProblem problem_for(const Path& source, Diagnostics& errors) const;

    // Where the tests that are only its own are, or would be.
    Path own_folder_of(const Path& source) const;

private:
    Share share_of(const std::string& name) const;
    std::string name_for(const Path& source) const;
    Path own_folder(const std::string& name) const;
    void add_shared_tests(Problem& problem, const Share& share, Diagnostics& errors) const;
    void note_uncertain_owners(Problem& problem, const Share& share) const;

    const Surroundings& around_;
    Path folder_;
    bool is_one_problem_;  // settings at the top hold for all that is below them
    std::vector<Path> beside_;
    std::vector<Path> sources_;
    std::vector<Path> subfolders_;
    Strings notes_;
    Diagnostics errors_;
    Owners owners_;
};

}  // namespace grader::formats
