// `grader growth` for one problem: short runs on every pattern of input, then longer ones on the slowest.
#pragma once

#include "model/growth_report.hpp"
#include "workflow/searching.hpp"

namespace grader::workflow {

// The plan's time is for each solution, roughly. Adds its results to `report`, also when it is interrupted.
void measure_growth(const Programs& programs, const SearchPlan& plan, GrowthReport& report);

}  // namespace grader::workflow
