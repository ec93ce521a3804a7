// The leading run of a C++ source that can be compiled ahead: pragmas, macros, aliases and includes.
#pragma once

#include "base/text.hpp"

namespace grader::sources {

struct Preamble {
    std::string text;  // without comments and blank lines; ends with an include
    std::string rest;  // the source with that taken out, and its line numbers as they were
    bool is_only_includes = true;
};

// One for each include at which the run could end, the shortest first.
std::vector<Preamble> preambles_of(const std::string& source);

}  // namespace grader::sources
