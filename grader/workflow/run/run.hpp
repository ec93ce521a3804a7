// Judges solutions on prepared tests, and scores them.
#pragma once

#include "model/report.hpp"
#include "workflow/prepare.hpp"

namespace grader::workflow {

struct RunPolicy {
    bool skip_nothing = false;
    bool explain_crash =
        false;  // run the first unexpected RE and WA again under sanitizers, and TLE under a sampler

    // For a FILE or in a folder of tests, every sample runs and gets a line. In a folder, so does an input
    // without an answer.
    bool shows_samples = false;
    bool lists_every_test = false;
    bool shows_passes = false;              // in as much detail as failures
    bool explains_visible_crashes = false;  // under sanitizers, so that students are shown the line
};

// A problem that cannot be judged contributes its errors and no results.
Report judge_all(Pool& pool, const std::vector<Assignment>& assignments,
                 const std::vector<Prepared>& prepared, const RunPolicy& policy, Progress& progress);

}  // namespace grader::workflow
