// `grader harden` for one problem: mutate, run the tests, search, confirm, shrink, save.
#pragma once

#include "model/harden_report.hpp"
#include "workflow/searching.hpp"
#include "workflow/stress/save_case.hpp"

namespace grader::workflow {

// Its solutions are the originals, which are believed right. Its time starts when they and the tests are
// ready.
struct HardenPlan : SearchPlan {
    std::vector<Program> submissions;
    // Empty if nothing is to be saved.
    std::function<std::vector<SavedTest>(const std::vector<NewTest>&)> save;
};

// Adds its results to `report`.
void harden(const Programs& programs, const HardenPlan& plan, HardenReport& report);

}  // namespace grader::workflow
