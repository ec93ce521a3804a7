// --spec and --generator: where a command gets its inputs from.
#pragma once

#include "cli/options.hpp"
#include "model/problem.hpp"

namespace grader::cli {

// The --spec, or else the NAME.spec beside the first FILE; empty if there is neither.
std::string chosen_spec(const std::string& flag, const Subject& subject);

// These put theirs in the place of the problem's own, if it is not empty. A spec also replaces the
// generators.
void override_spec(Problem& problem, const std::string& chosen);
void override_generator(Problem& problem, const std::string& command, const Languages& languages);

}  // namespace grader::cli
