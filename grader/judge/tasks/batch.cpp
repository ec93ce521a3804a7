// A solution that reads an input and writes an output, on its standard streams or in files.
#include "judge/tasks/tasks.hpp"

namespace grader::judge {

SolutionRun run_pass(Worker& worker, const Batch& task, const Job& job) {
    const Data& input = job.test.input;
    const sandbox::Limits stated = sandbox_limits(job.limits);
    const bool reads_file = !task.input_file.empty();
    bool output_is_missing = false;
    const auto attempt = [&](Microseconds cpu_time, Concurrency concurrency) {
        sandbox::Command command = prepare_solution(worker.runner, job, stated, cpu_time);
        const Path& scratch = worker.runner.scratch();
        if (reads_file) {
            input.write_to(scratch / task.input_file);
            command.limits.scratch_size += input.size();
        }
        Execution execution = worker.runner.run(command, reads_file ? Data() : input, concurrency);
        if (!task.output_file.empty()) {
            const auto written = exec::read_scratch_file(scratch, task.output_file);
            output_is_missing = !written;
            execution.output = written.value_or(Data());
            worker.runner.rule_out_machine_failure(command, execution);
        }
        return execution;
    };

    const Execution execution = attempt_until_certain(job, attempt);
    Run run = classify(execution, job.solution, stated);
    if (task.output_file.empty() && execution.output.size() == 0)
        run.stray_output_file = find_stray_output(worker.runner.scratch(), job, task.input_file);
    if (run.verdict == Verdict::AC && output_is_missing) {
        run.verdict = Verdict::WA;
        run.message = "did not write " + task.output_file;
    }
    if (run.verdict == Verdict::RE && !is_folder(job.solution.folder)) {
        throw MachineError("the cache was removed during the run; run again");
    }

    return {run, run.verdict == Verdict::AC
                     ? execution.output
                     : Data::of(execution.output.read(0, store::Blob::max_inline_size))};
}

}  // namespace grader::judge
