// Two programs, each reading what the other writes.
#pragma once

#include "judge/worker.hpp"

namespace grader::judge {

struct ConnectedRuns {
    sandbox::Outcome solution;
    sandbox::Outcome interactor;

    // The interactor ended without ever seeing the solution's end, so what it says is about the dialogue.
    bool interactor_ended_unprompted = false;
    bool replies_went_unread = false;
    std::string transcript;
    std::string whole_transcript;
};

// Asked when the interactor ends first. If not, the solution is stopped.
using LetsSolutionFinish = std::function<bool(const sandbox::Outcome&)>;

// The worker's two runners run the solution and the interactor, in their scratch folders as they are.
// Neither ever meets a closed pipe, and the outcome does not depend on which is scheduled first.
ConnectedRuns run_connected(Worker& worker, const sandbox::Command& solution,
                            const sandbox::Command& interactor, Concurrency concurrency, bool is_recorded,
                            const LetsSolutionFinish& lets_finish);

}  // namespace grader::judge
