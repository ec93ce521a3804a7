// `grader stress` for one problem: search, shrink, explain.
#pragma once

#include "workflow/stress/search.hpp"

namespace grader::workflow {

struct StressPlan {
    SeedShare seeds;
    SearchLimits search;
    bool draws_from_spec = true;  // if the problem has one; otherwise it only validates
    std::optional<Microseconds> shrink_time;
    std::optional<TestCase> from;  // an input that already fails, instead of a search
    bool slowest = false;
};

// Adds its results to `report`, also when it is interrupted.
void stress(Pool& pool, const StressPrograms& programs, const StressPlan& plan, Progress& progress,
            StressReport& report);

}  // namespace grader::workflow
