// A solution that talks to an interactor. Its "output" is what the interactor wrote for the checker.

#include "judge/checker_protocol.hpp"
#include "judge/tasks/connected_programs.hpp"
#include "judge/tasks/dialogue.hpp"
#include "judge/tasks/tasks.hpp"

namespace grader::judge {

SolutionRun run_pass(Worker& worker, const Interactive& task, const Job& job) {
    const Checker& interactor = task.interactor;
    const Executable& built = worker.build(interactor.program, Author::setter);
    if (!built.ready()) return {.check = cannot_be_built("interactor", built)};
    const Path& scratch = worker.checker_runner.scratch();
    // The feedback folder, which later passes build on, as it was before an attempt.
    std::map<Path, std::string> feedback;
    for (const Path& file : list_files(scratch / "feedback")) {
        if (const auto data = exec::read_scratch_file(scratch, file.lexically_relative(scratch)))
            feedback[file] = data->text();
    }
    const sandbox::Limits stated = limits_in_dialogue(job);

    ConnectedRuns runs;
    Check check;
    const auto attempt = [&](Microseconds cpu_time, Concurrency concurrency) {
        empty_folder(scratch);
        for (const auto& [file, text] : feedback) {
            make_folders(file.parent_path());
            write_file(file, text);
        }
        sandbox::Command judge = prepare_interactor(scratch, job.rules, interactor, built, job.test);
        judge.limits.wall_time += stated.wall_time;
        const auto judgement = [&](sandbox::Outcome outcome) {
            outcome.error_output = built.with_source_names(outcome.error_output);
            return read_judgement(scratch, {interactor, "interactor", job.test.settings}, judge.limits,
                                  {outcome});
        };
        runs = run_connected(worker, prepare_solution(worker.runner, job, stated, cpu_time), judge,
                             concurrency, job.is_recorded,
                             [&](const sandbox::Outcome& outcome) { return judgement(outcome).accepts(); });
        check = judgement(runs.interactor);
        return Execution{runs.solution};
    };
    const Execution execution = attempt_until_certain(job, attempt);
    const bool has_hung = runs.interactor.stopped_for != sandbox::Stop::none;
    const Partner partner{"the interactor " + built.name, runs.interactor, check,
                          runs.interactor_ended_unprompted || has_hung, runs.replies_went_unread};
    SolutionRun dialogue = decide_dialogue(classify(execution, job.solution, stated), partner, job);
    if (dialogue.passed()) dialogue.output = read_interactor_log(scratch);
    dialogue.transcript = job.keeps_whole_dialogue ? runs.whole_transcript : runs.transcript;
    dialogue.run.can_be_recorded = !has_hung;
    return dialogue;
}

}  // namespace grader::judge
