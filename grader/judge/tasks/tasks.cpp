#include "judge/tasks/tasks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/checker_protocol.hpp"

namespace grader::judge {
namespace {

// The worst pass gives the time and the memory.
void add_pass(SolutionRun& whole, SolutionRun pass) {
    sandbox::Outcome& outcome = pass.run.outcome;
    outcome.cpu_time = std::max(outcome.cpu_time, whole.run.outcome.cpu_time);
    outcome.wall_time = std::max(outcome.wall_time, whole.run.outcome.wall_time);
    outcome.memory = std::max(outcome.memory, whole.run.outcome.memory);
    if (!whole.transcript.empty()) pass.transcript = whole.transcript + "\n[next pass]\n" + pass.transcript;
    whole = std::move(pass);
}

SolutionRun run_and_check_pass(Worker& worker, const Job& job) {
    SolutionRun pass = run_pass(worker, job);
    const Data output = std::exchange(pass.output, {});
    if (!pass.passed() || job.rules.checkers.empty()) return pass;
    const Check check = check_pass(worker, job.rules, job.test, output);
    const bool has_own_check = job.rules.interactor() != nullptr;
    if (!has_own_check || !check.accepts() || !pass.check.outweighs(check)) pass.check = check;
    return pass;
}

}  // namespace

SolutionRun run_pass(Worker& worker, const Job& job) {
    return std::visit([&](const auto& task) { return run_pass(worker, task, job); }, job.rules.task);
}

SolutionRun run_task(Worker& worker, const Job& job) {
    if (!job.rules.is_checked_while_running()) return run_pass(worker, job);
    const Path& scratch = worker.checker_runner.clear_scratch();
    SolutionRun whole;
    Case test = job.test;
    for (int pass = 1;; ++pass) {
        add_pass(whole, run_and_check_pass(worker, {job.rules, job.solution, test, job.limits, job.repeats,
                                                    job.is_recorded, job.keeps_whole_dialogue}));
        if (!whole.passed() && job.rules.max_passes > 1) {
            std::string& message = whole.run.verdict != Verdict::AC ? whole.run.message : whole.check.message;
            message = fmt::format("pass {}: {}", pass, message);
        }
        const auto next = whole.passed() ? take_next_pass(scratch) : std::nullopt;
        if (!next) return whole;
        if (pass == job.rules.max_passes) {
            whole.check = {Verdict::JE, 0,
                           fmt::format("the checker asked for more than the limit of {} passes", pass)};
            return whole;
        }
        test.input = *next;
    }
}

}  // namespace grader::judge
