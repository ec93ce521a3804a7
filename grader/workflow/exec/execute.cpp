#include "workflow/exec/execute.hpp"

#include <poll.h>

#include <csignal>

#include "base/interrupt.hpp"
#include "judge/mistakes.hpp"

namespace grader::workflow {
namespace {

constexpr Microseconds a_week = second * 3600 * 24 * 7;

Data read_standard_input() {
    Fd copy = make_memory_file();
    char buffer[64 * kib];
    for (Bytes total = 0; total <= max_test_size;) {
        pollfd watched[] = {{STDIN_FILENO, POLLIN, 0}, {interrupt_fd(), POLLIN, 0}};
        const int ready = ::poll(watched, std::size(watched), -1);
        throw_if_interrupted();
        if (ready <= 0) continue;
        const ssize_t count = ::read(STDIN_FILENO, buffer, sizeof buffer);
        if (count < 0) throw_errno("cannot read standard input");
        if (count == 0) return Data::from_fd(std::move(copy));
        write_all(copy.get(), {buffer, static_cast<std::size_t>(count)}, "a copy of standard input");
        total += count;
    }
    throw MachineError("standard input is larger than the limit of " + format_size(max_test_size));
}

// False if there is no such file.
bool print_output_file(const Path& scratch, const std::string& name) {
    const auto written = exec::read_scratch_file(scratch, name);
    try {
        written.value_or(Data()).for_each_chunk(
            [](std::string_view chunk) { write_all(STDOUT_FILENO, chunk, "the output"); });
    } catch (const MachineError&) {
        if (errno != EPIPE) throw;
    }
    return written.has_value();
}

}  // namespace

judge::Run execute(judge::Worker& worker, const Launch& launch) {
    const Batch* batch = std::get_if<Batch>(&launch.rules.task);
    const Batch files = batch != nullptr ? *batch : Batch{};
    const judge::Case test{launch.settings};
    const judge::Job job{launch.rules,
                         launch.program,
                         test,
                         {.time = launch.time_limit.value_or(a_week),
                          .memory = judge::limits_for(launch.rules, launch.program, 0).memory,
                          .output = max_test_size}};
    sandbox::Limits limits = judge::sandbox_limits(job.limits);
    limits.wall_time = a_week;
    sandbox::Command command = prepare_solution(worker.runner, job, limits, limits.cpu_time);
    command.passes_errors = true;
    for (std::string& setting : command.environment) {
        if (setting.starts_with("ASAN_OPTIONS=") || setting.starts_with("UBSAN_OPTIONS="))
            setting.append(":strip_path_prefix=").append(sources::own_root).append("/");
    }

    const Path& scratch = worker.runner.scratch();
    Fd own_input = launch.input ? launch.input->open() : Fd();
    if (!files.input_file.empty()) {
        const Data input = launch.input ? *launch.input : read_standard_input();
        input.write_to(scratch / files.input_file);
        command.limits.scratch_size += input.size();
        own_input = Data().open();
    }
    const int input = own_input ? own_input.get() : STDIN_FILENO;

    // Ctrl-Z would stop only the grader, and leave the program to read what is typed to the shell.
    const auto on_suspend = std::signal(SIGTSTP, SIG_IGN);
    const sandbox::Outcome outcome = worker.runner.start(command, input, STDOUT_FILENO).wait();
    std::signal(SIGTSTP, on_suspend);

    judge::Run run = judge::classify({outcome}, launch.program, limits);
    if (files.output_file.empty()) {
        run.stray_output_file = find_stray_output(scratch, job, files.input_file);
    } else if (!print_output_file(scratch, files.output_file) && run.verdict == Verdict::AC) {
        run = {Verdict::WA, "did not write " + files.output_file, outcome};
    }
    // A terminal or a pipe does not tell how much was read.
    const off_t position = ::lseek(input, 0, SEEK_CUR);
    run.outcome.left_input_unread =
        files.input_file.empty() &&
        (position == 0 || (position < 0 && (run.verdict == Verdict::RE || !run.stray_output_file.empty())));
    run.message = with_familiar_mistakes(run.message, run, launch.program);
    return run;
}

}  // namespace grader::workflow
