// The fingerprint that the first release stored in histories. It lists fields by hand and misses some, so it
// serves only to recognise those scores, and must never change.
#pragma once

#include "model/problem.hpp"

namespace grader::workflow {

std::string first_release_fingerprint(const Problem& problem, const Languages& languages);

}  // namespace grader::workflow
