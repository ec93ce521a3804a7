// Runs suspects quickly: forked, switched, and cut off early. What this finds is only a lead.
#pragma once

#include "workflow/harden/suspects.hpp"

namespace grader::workflow {

struct Hardening {
    Pool& pool;
    Progress& progress;
    const StressPrograms& programs;
    ProbeMaker& probes;

    const Rules& rules() const { return programs.problem().rules; }
};

// Far more than any original needs for this input. A mutant that exceeds them is most likely in an endless
// loop.
Limits screening_limits(const Rules& rules, const build::Executable& built, const Probe& probe);

// Those of `subtasks` that a failure on the probe costs.
Indexes subtasks_at_stake(const Rules& rules, const Probe& probe, const Indexes& subtasks);

// Takes from each suspect the subtasks in which it fails a test.
void screen_on_tests(const Hardening& work, const Probes& tests, Microseconds deadline,
                     std::vector<Suspect>& suspects);

// Adds exposures for the subtasks that are earned and have none. False if time ran out.
bool screen_on_cases(const Hardening& work, const Probes& cases, Microseconds deadline,
                     std::vector<Suspect>& suspects);

}  // namespace grader::workflow
