// The solutions that a problem does not take, whatever they would print.
#pragma once

#include "model/problem.hpp"

namespace grader::workflow {

// Nothing if the solution may be judged.
std::optional<std::string> why_refused(const Problem& problem, const Program& solution,
                                       const Languages& languages);

}  // namespace grader::workflow
