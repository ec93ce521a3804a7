// Programs that print the same wrong output share a mistake, or have found one in a test.
#pragma once

#include "model/report.hpp"

namespace grader::report {

struct SharedOutput {
    Indexes results;  // at least two
    Indexes tests;    // on each of which just these results have one wrong output
};

// The largest groups first.
std::vector<SharedOutput> find_shared_outputs(const ProblemReport& problem);

}  // namespace grader::report
