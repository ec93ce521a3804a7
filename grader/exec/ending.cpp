#include "exec/ending.hpp"

#include <fmt/format.h>

#include <csignal>
#include <cstring>

#include "base/text.hpp"

namespace grader::exec {
namespace {

std::string describe_signal(int signal) {
    switch (signal) {
        case SIGSEGV: return "SIGSEGV (segmentation fault: a bad memory access)";
        case SIGBUS: return "SIGBUS (a bad memory access)";
        case SIGABRT: return "SIGABRT (aborted: a failed assertion or an uncaught exception)";
        case SIGFPE: return "SIGFPE (an arithmetic error, such as division by zero)";
        case SIGILL: return "SIGILL (an illegal instruction, often from undefined behaviour)";
        case SIGTRAP: return "SIGTRAP (a trap, often from undefined behaviour)";
        case SIGKILL: return "SIGKILL (killed)";
        case SIGTERM: return "SIGTERM (terminated)";
        case SIGPIPE: return "SIGPIPE (wrote to a closed pipe)";
        default: return fmt::format("signal {} ({})", signal, lowercase(::strsignal(signal)));
    }
}

}  // namespace

std::string describe_ending(const sandbox::Outcome& outcome, const sandbox::Limits& limits) {
    using sandbox::Stop;
    switch (outcome.signal == SIGXFSZ ? Stop::file_size : outcome.stopped_for) {
        case Stop::cpu_time: return "exceeded the time limit of " + format_time(limits.cpu_time);
        case Stop::wall_time:
            return fmt::format("was idle: stopped at the wall-clock limit of {}, having used {} of CPU time",
                               format_time(limits.wall_time), format_time(outcome.cpu_time));
        case Stop::standstill:
            return "was idle: it waited for input while the other side waited for its output";
        case Stop::deadlock:
            return "was idle: it waited for a lock that nothing could release; without threads, that comes "
                   "of writing beyond an array";
        case Stop::memory:
            return "exceeded the memory limit of " + format_size(limits.memory) +
                   (outcome.stack > limits.memory / 2
                        ? ", mostly on the stack: an endless recursion, or a very deep one?"
                        : "");
        case Stop::file_size: return "exceeded the output limit of " + format_size(limits.file_size);
        case Stop::scratch_size:
            return fmt::format("exceeded the scratch folder's limit of {} or {}",
                               format_size(limits.scratch_size),
                               count_of(sandbox::max_scratch_files, "file"));
        case Stop::error_size:
            return "exceeded the limit of " + format_size(limits.error_size) + " of messages";
        case Stop::tasks:
            return fmt::format("exceeded the limit of {} threads or {} processes", sandbox::max_threads,
                               sandbox::max_processes);
        case Stop::asked: return "was stopped";
        case Stop::none: break;
    }
    if (outcome.signal != 0) return "was ended by " + describe_signal(outcome.signal);
    return fmt::format("exited with status {}", outcome.exit_code);
}

}  // namespace grader::exec
