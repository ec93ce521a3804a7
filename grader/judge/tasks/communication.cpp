// Copies of a solution that talk to a manager. Each has the whole memory limit, and they share the time
// limit.
#include <fmt/format.h>

#include <algorithm>

#include "judge/tasks/dialogue.hpp"
#include "judge/tasks/managed_programs.hpp"
#include "judge/tasks/tasks.hpp"

namespace grader::judge {
namespace {

bool failed_by_itself(const sandbox::Outcome& copy) {
    return !copy.succeeded() && copy.stopped_for != sandbox::Stop::asked;
}

// The ending of the first copy that failed, with the time of all and the memory of the largest.
sandbox::Outcome outcome_of_all(const std::vector<sandbox::Outcome>& copies) {
    const auto failed = std::ranges::find_if(copies, failed_by_itself);
    sandbox::Outcome all = failed != copies.end() ? *failed : sandbox::Outcome{};
    all.cpu_time = all.kernel_time = 0;
    for (const sandbox::Outcome& copy : copies) {
        all.cpu_time += copy.cpu_time;
        all.kernel_time += copy.kernel_time;
        all.wall_time = std::max(all.wall_time, copy.wall_time);
        all.memory = std::max(all.memory, copy.memory);
        if (failed == copies.end()) all.error_output += copy.error_output;
    }
    return all;
}

}  // namespace

SolutionRun run_pass(Worker& worker, const Communication& task, const Job& job) {
    const Executable& manager = worker.build(task.manager.program, Author::setter);
    if (!manager.ready()) return {.check = cannot_be_built("manager", manager)};

    ManagedRuns runs;
    const Execution execution =
        attempt_until_certain(job, [&](Microseconds cpu_time, Concurrency concurrency) {
            runs = run_managed(worker, task, manager, job, cpu_time, concurrency);
            return Execution{outcome_of_all(runs.copies)};
        });
    Run run = classify(execution, job.solution, limits_in_dialogue(job));
    const auto failed = std::ranges::find_if(runs.copies, failed_by_itself);
    if (runs.copies.size() > 1 && failed != runs.copies.end()) {
        run.message = fmt::format("copy {}: {}", failed - runs.copies.begin(), run.message);
    } else if (runs.copies.size() > 1 && run.verdict == Verdict::TLE) {
        run.message = fmt::format("the {} copies together: {}", runs.copies.size(), run.message);
    }
    const Partner partner{"the manager " + manager.name, runs.manager.outcome, runs.check,
                          runs.manager_ended_unprompted, runs.a_copy_left_early};
    SolutionRun dialogue = decide_dialogue(run, partner, job);
    if (dialogue.passed()) dialogue.output = runs.manager.output;
    const sandbox::Stop manager_stop = runs.manager.outcome.stopped_for;
    dialogue.transcript = runs.transcript;
    dialogue.run.can_be_recorded =
        manager_stop == sandbox::Stop::none || manager_stop == sandbox::Stop::asked;
    return dialogue;
}

}  // namespace grader::judge
