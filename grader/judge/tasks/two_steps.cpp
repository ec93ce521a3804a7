// A solution that runs twice, with nothing but one file carried over. The steps share the time limit.
#include <algorithm>

#include "judge/tasks/tasks.hpp"

namespace grader::judge {

SolutionRun run_pass(Worker& worker, const TwoSteps& /*task*/, const Job& job) {
    constexpr const char* message_file = "intermediate.data";
    const sandbox::Limits stated = sandbox_limits(job.limits);
    const auto attempt = [&](Microseconds cpu_time, Concurrency concurrency) {
        const auto command_for = [&](const char* step) {
            sandbox::Command command = prepare_solution(worker.runner, job, stated, cpu_time);
            append(command.arguments, Strings{step, message_file});
            return command;
        };
        const sandbox::Outcome first =
            worker.runner.run(command_for("0"), job.test.input, concurrency).outcome;
        if (!first.succeeded()) return Execution{first};
        const auto written = exec::read_scratch_file(worker.runner.scratch(), message_file);
        const std::string message = written ? written->text() : "";
        const sandbox::Command command = command_for("1");
        write_file(worker.runner.scratch() / message_file, message);
        Execution both = worker.runner.run(command, {}, concurrency);
        both.outcome.cpu_time += first.cpu_time;
        both.outcome.kernel_time += first.kernel_time;
        both.outcome.wall_time += first.wall_time;
        both.outcome.memory = std::max(both.outcome.memory, first.memory);
        both.outcome.error_output.insert(0, first.error_output);
        return both;
    };
    const Execution execution = attempt_until_certain(job, attempt);
    const Run run = classify(execution, job.solution, stated);
    return {run, run.verdict == Verdict::AC ? execution.output : Data()};
}

}  // namespace grader::judge
