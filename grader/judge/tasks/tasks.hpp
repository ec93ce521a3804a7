// Runs a solution as its kind of task asks. Each kind has its run_pass() in a file of its own.
#pragma once

#include "judge/solution_run.hpp"

namespace grader::judge {

// One pass, without the checker. An interactor works in the checker runner's scratch folder as it finds it.
SolutionRun run_pass(Worker& worker, const Job& job);
SolutionRun run_pass(Worker& worker, const Batch& task, const Job& job);
SolutionRun run_pass(Worker& worker, const Interactive& task, const Job& job);
SolutionRun run_pass(Worker& worker, const Communication& task, const Job& job);
SolutionRun run_pass(Worker& worker, const OutputOnly& task, const Job& job);
SolutionRun run_pass(Worker& worker, const TwoSteps& task, const Job& job);

// Every pass. If the rules check while running, the result holds the whole check and no output.
SolutionRun run_task(Worker& worker, const Job& job);

}  // namespace grader::judge
