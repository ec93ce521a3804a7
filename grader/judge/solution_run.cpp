#include "judge/solution_run.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <csignal>

#include "exec/ending.hpp"
#include "judge/diagnose.hpp"

namespace grader::judge {
namespace {

using sandbox::Stop;

constexpr int max_repeats = 4;

// Sharing caches and cores makes a program somewhat slower. Beyond this margin a TLE is certain.
Microseconds with_margin(Microseconds limit) {
    return limit + limit / 5;
}

// These failures come before the memory is resident, so no measurement shows them.
bool ran_out_of_memory(const sandbox::Outcome& outcome, const Executable& solution) {
    if (outcome.stopped_for != Stop::none || outcome.succeeded()) return false;
    if (outcome.allocation_refused ||
        solution.static_size > ::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE))
        return true;
    return contains_any(
        outcome.error_output,
        {"instance of 'std::bad_alloc'", "\nMemoryError", "java.lang.OutOfMemoryError",
         "JavaScript heap out of memory", "Array buffer allocation failed", "runtime: out of memory",
         "memory allocation of ", "EXCEPTION: System.OutOfMemoryException", "program: out of memory",
         "Fatal error: exception Out of memory", "Fatal error: exception Out_of_memory", "(NoMemoryError)",
         "Fatal error: Allowed memory size", "EOutOfMemory", "Runtime error 203 "});
}

bool is_doubtful(const sandbox::Outcome& outcome, Microseconds time_limit) {
    if (outcome.stopped_for == Stop::cpu_time) return false;
    const bool killed_by_machine = outcome.stopped_for == Stop::none && outcome.signal == SIGKILL;
    return outcome.cpu_time > time_limit || outcome.stopped_for == Stop::wall_time || killed_by_machine;
}

// A virtual machine can take a hundred times longer to hand out memory that it has not used lately, and
// charges that to the program. Each attempt warms what it touched, so the next gets further.
bool was_slowed_by_cold_memory(const sandbox::Outcome& outcome, const Limits& limits, Bytes warmed) {
    return outcome.cpu_time > limits.time && outcome.cpu_time - outcome.kernel_time < limits.time * 3 / 4 &&
           outcome.memory <= limits.memory && outcome.memory > warmed + 8 * mib;
}

}  // namespace

sandbox::Limits sandbox_limits(const Limits& limits) {
    return {.cpu_time = limits.time,
            .wall_time = 2 * limits.time + 500 * millisecond,
            .memory = limits.memory,
            .file_size = limits.output,
            .scratch_size = limits.output + mib};
}

sandbox::Command prepare_solution(Runner& runner, const Job& job, const sandbox::Limits& stated,
                                  Microseconds cpu_time) {
    const Executable& solution = job.solution;
    const TestCase& test = job.test.settings;
    sandbox::Command command = solution.command(test.solution_arguments, sandbox::Policy::solution, stated);
    command.limits.cpu_time = cpu_time;
    if (solution.is_debug) command.kept_errors = mib;
    const Path& scratch = runner.clear_scratch();
    for (const Path& folder : {solution.working_files, test.files_folder}) {
        if (folder.empty()) continue;
        exec::copy_files(folder, scratch);
        for (const Path& file : list_files(folder))
            command.limits.scratch_size += static_cast<Bytes>(file_size(file)) + 4 * kib;
    }
    return command;
}

std::string find_stray_output(const Path& scratch, const std::function<bool(const Path&)>& is_given) {
    for (const Path& file : list_folder(scratch)) {
        if (!is_given(file.filename()) && exec::read_scratch_file(scratch, file.filename()))
            return file.filename();
    }
    return "";
}

std::string find_stray_output(const Path& scratch, const Job& job, const std::string& input_file) {
    return find_stray_output(scratch, [&](const Path& name) {
        const auto holds = [&](const Path& folder) { return !folder.empty() && is_file(folder / name); };
        return name == input_file || holds(job.solution.working_files) ||
               holds(job.test.settings.files_folder);
    });
}

Execution attempt_until_certain(const Job& job,
                                const std::function<Execution(Microseconds, Concurrency)>& attempt) {
    const Limits& limits = job.limits;
    Execution execution = attempt(with_margin(limits.time), Concurrency::with_others);
    Bytes warmed = 0;
    for (int round = 0; job.repeats == Repeats::when_doubtful && round < max_repeats; ++round) {
        const bool doubtful = round == 0 && is_doubtful(execution.outcome, limits.time);
        if (!doubtful && !was_slowed_by_cold_memory(execution.outcome, limits, warmed)) break;
        warmed = execution.outcome.memory;
        execution = attempt(limits.time, Concurrency::alone);
    }
    return execution;
}

Run classify(const Execution& execution, const Executable& solution, const sandbox::Limits& limits) {
    // A limit counts even if the program ended before the watcher saw it.
    sandbox::Outcome outcome = execution.outcome;
    outcome.error_output = replace_all(outcome.error_output, solution.folder.string() + "/", "");
    if (outcome.memory > limits.memory) {
        outcome.stopped_for = Stop::memory;
    } else if (execution.output.size() > limits.file_size || outcome.signal == SIGXFSZ) {
        outcome.stopped_for = Stop::file_size;
    } else if (outcome.cpu_time > limits.cpu_time) {
        outcome.stopped_for = Stop::cpu_time;
    }
    if (outcome.succeeded()) return {Verdict::AC, "", outcome};
    if (ran_out_of_memory(outcome, solution)) {
        return {Verdict::MLE,
                "asked for more than the memory limit of " + format_size(limits.memory) + " allows", outcome};
    }
    if (solution.is_debug && outcome.stopped_for == Stop::none && outcome.exit_code == 1 &&
        read_diagnosis(outcome.error_output, solution))
        return {Verdict::RE, "was stopped by a check of --debug", outcome};
    Verdict verdict = Verdict::RE;
    if (outcome.stopped_for == Stop::memory) verdict = Verdict::MLE;
    if (contains(std::array{Stop::cpu_time, Stop::wall_time, Stop::standstill, Stop::deadlock},
                 outcome.stopped_for))
        verdict = Verdict::TLE;
    if (outcome.stopped_for == Stop::file_size || outcome.stopped_for == Stop::scratch_size)
        verdict = Verdict::OLE;
    return {verdict, exec::describe_ending(outcome, limits), outcome};
}

Limits limits_for(const Rules& rules, const Executable& solution, Bytes answer_size, const TestLimits& own) {
    // Rounded, since a program can read its limits.
    const auto room = static_cast<Bytes>(std::bit_ceil(static_cast<std::uint64_t>(2 * answer_size + kib)));
    const Microseconds time = own.time > 0 ? own.time : rules.limits.time;
    return {.time = std::llround(static_cast<double>(time) * solution.time_multiplier) + solution.extra_time,
            .memory = (own.memory > 0 ? own.memory : rules.limits.memory) + solution.extra_memory,
            .output = own.output > 0
                          ? own.output
                          : std::max(rules.limits.output, rules.limits.output_is_exact ? 0 : room)};
}

}  // namespace grader::judge
