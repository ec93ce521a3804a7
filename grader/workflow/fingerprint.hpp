// Digests of contents that tell whether two runs judge the same thing, on any machine and in any folder.
#pragma once

#include "workflow/assignment.hpp"

namespace grader::workflow {

// Changes when anything changes that a score depends on.
std::string scoring_fingerprint(const Rules& rules, const Languages& languages);

// Also covers the selected tests, the solutions and the validators.
std::string run_fingerprint(const std::vector<Assignment>& assignments, const Languages& languages,
                            bool skip_nothing);

}  // namespace grader::workflow
