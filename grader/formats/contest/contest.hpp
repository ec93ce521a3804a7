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

// For each problem that has tests under its own name in this folder, the source that is named after it.
std::vector<Path> contest_sources(const Path& folder, const Languages& languages);

struct SourceProblem {
    Problem problem;  // its selector is empty unless it is exactly what lies in one folder
    Strings others;   // the problems whose tests were left out
};

// The source's tests: those in test/ under `base`, and its editor's. There may be none.
SourceProblem load_source_problem(const Path& source, const Path& base, const Surroundings& around,
                                  Diagnostics& errors);

}  // namespace grader::formats
