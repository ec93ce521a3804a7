// `grader stress` for one problem: search, shrink, explain.
#pragma once

#include "workflow/searching.hpp"

namespace grader::workflow {

struct StressPlan : SearchPlan {
    std::optional<Microseconds> shrink_time;
    std::optional<TestCase> from;  // an input that already fails, instead of a search
    bool slowest = false;
};

// Adds its results to `report`, also when it is interrupted.
void stress(const Programs& programs, const StressPlan& plan, StressReport& report);

}  // namespace grader::workflow
