// One C or C++ source that holds its own headers.
#pragma once

#include "sources/sources.hpp"

namespace grader::sources {

// The first of the files, with each include of another replaced by that file. Conditions are not evaluated,
// so a header that only one branch has brought is written again where it is next needed, under a guard.
// Includes of the files in `provided` stay. Refuses a circle of unguarded headers, and a result that is too
// large.
std::string bundle(const Sources& sources, const std::vector<Path>& provided);

}  // namespace grader::sources
