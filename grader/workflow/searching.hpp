// What stress, harden and growth start from.
#pragma once

#include "search/inputs.hpp"
#include "search/loop.hpp"

namespace grader::workflow {

using search::Pool;
using search::Programs;
using search::Trial;

struct SearchPlan {
    std::vector<Program> solutions;
    bool are_named = false;  // if not, one whose language is not installed is skipped
    search::InputOptions inputs;
    search::Budget budget;
};

// A solution may have failed to compile. Null after adding to `errors`.
std::unique_ptr<Programs> build_programs(Pool& pool, const Problem& problem, const SearchPlan& plan,
                                         Progress& progress, Diagnostics& errors);

}  // namespace grader::workflow
