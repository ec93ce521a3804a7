// `grader harden` for one problem: mutate, run the tests, search, confirm, shrink, save.
#pragma once

#include "model/harden_report.hpp"
#include "workflow/stress/save_case.hpp"

namespace grader::workflow {

struct HardenPlan {
    std::vector<Program> originals;  // believed right
    bool are_named = false;          // if not, one whose language is not installed is skipped
    std::vector<Program> submissions;
    std::uint64_t seed = 0;
    std::uint64_t cases = 0;
    Microseconds time = 0;  // from when the tests and the originals are ready
    std::function<std::vector<SavedTest>(const std::vector<NewTest>&)>
        save;  // empty if nothing is to be saved
};

// Adds its results to `report`.
void harden(Pool& pool, const Problem& problem, const HardenPlan& plan, Progress& progress,
            HardenReport& report);

}  // namespace grader::workflow
