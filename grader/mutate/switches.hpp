// Many mutants of a C or C++ source in one program, which its first argument switches between.
#pragma once

#include "mutate/mutants.hpp"

namespace grader::mutate {

// With the argument N it acts as mutants[N - 1], and with 0 as the source. Every mutant must have a site.
std::string with_switches(const std::string& source, const std::vector<const Mutant*>& mutants);

// Whether a compiler's messages on that program blame the mutant at this index.
bool is_blamed(const std::string& messages, std::size_t index);

}  // namespace grader::mutate
