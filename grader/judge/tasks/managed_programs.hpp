// A manager and the copies of a solution, each with a channel to it and one from it.
#pragma once

#include "judge/solution_run.hpp"

namespace grader::judge {

struct ManagedRuns {
    Execution manager;
    Check check;                           // the manager's
    std::vector<sandbox::Outcome> copies;  // Stop::asked for one whose end no longer mattered

    // The manager ended without ever seeing a copy's end, so what it says is about the dialogue.
    bool manager_ended_unprompted = false;
    bool a_copy_left_early = false;  // without a word, or without reading all that it was sent
    std::string transcript;
};

// A copy is stopped after `cpu_time`. The outcome does not depend on which program is scheduled first.
ManagedRuns run_managed(Worker& worker, const Communication& task, const Executable& manager, const Job& job,
                        Microseconds cpu_time, Concurrency concurrency);

}  // namespace grader::judge
