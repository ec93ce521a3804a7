// `grader growth` for one problem: a quick look at every manner of input, then a close one at the slowest.
#pragma once

#include "model/growth_report.hpp"
#include "workflow/stress/programs.hpp"

namespace grader::workflow {

struct GrowthPlan {
    Microseconds time = 10 * second;  // for each solution, roughly
    std::uint64_t seed = 1;
    bool draws_from_spec = true;  // if the problem has one; otherwise it only validates
};

// Adds its results to `report`, also when it is interrupted.
void measure_growth(Pool& pool, const StressPrograms& programs, const GrowthPlan& plan, Progress& progress,
                    GrowthReport& report);

}  // namespace grader::workflow
