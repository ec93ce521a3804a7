#include "sandbox/standstill.hpp"

#include <linux/futex.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <iterator>

#include "sandbox/proc.hpp"

namespace grader::sandbox {
namespace {

std::string thread_folder(pid_t program, int thread) {
    return proc(program, "task/" + std::to_string(thread) + "/");
}

// These wake at intervals, but never run the program's own code.
bool serves_java_machine(const std::string& thread_name) {
    return std::ranges::any_of(
        std::array{"VM Thread", "VM Periodic", "C1 Compiler", "C2 Compiler", "Sweeper thread",
                   "Service Thread", "Monitor Deflat", "Common-Cleaner", "G1 ", "GC Thread"},
        [&](const char* start) { return thread_name.starts_with(start); });
}

enum class Blocked : std::uint8_t { no, on_pipe, on_other_thread };

Blocked how_blocked(const std::string& thread) {
    // The call's number and its six arguments, or "running".
    const std::string call = read_entry(thread + "syscall");
    if (std::ranges::count(call, ' ') < 6) return Blocked::no;
    const auto number = [&](int word) { return number_after(call, 0, word); };
    if (number(0) == SYS_futex) {
        const int operation = static_cast<int>(number(2)) & FUTEX_CMD_MASK;
        const bool waits = operation == FUTEX_WAIT || operation == FUTEX_WAIT_BITSET;
        return waits && number(4) == 0 ? Blocked::on_other_thread : Blocked::no;
    }
    struct stat source {};
    const bool reads_pipe = (number(0) == SYS_read || number(0) == SYS_readv) &&
                            ::stat((thread + "fd/" + std::to_string(number(1))).c_str(), &source) == 0 &&
                            S_ISFIFO(source.st_mode);
    return reads_pipe ? Blocked::on_pipe : Blocked::no;
}

bool may_be_woken_by_timer(pid_t program) {
    const std::string caught = status_field(read_entry(proc(program, "status")), "SigCgt");
    return ((std::strtoull(caught.c_str(), nullptr, 16) >> (SIGALRM - 1)) & 1U) != 0 ||
           !read_entry(proc(program, "timers")).empty();
}

// A text that changes whenever the program has run. Empty unless its threads can only wait for each other,
// and in a dialogue for a pipe.
std::string stamp_of_waiting(pid_t program, bool in_dialogue) {
    std::string stamp;
    bool reads = false;
    for (const int id : numbered_entries(proc(program, "task"))) {
        const std::string thread = thread_folder(program, id);
        const std::string status = read_entry(thread + "status");
        if (in_dialogue && serves_java_machine(status_field(status, "Name"))) continue;
        const Blocked blocked = how_blocked(thread);
        const std::string switches = status_field(status, "voluntary_ctxt_switches");
        const bool is_childless =
            ::access((thread + "children").c_str(), R_OK) == 0 && children_of_thread(program, id).empty();
        if (blocked == Blocked::no || switches.empty() || !is_childless) return "";
        reads = reads || blocked == Blocked::on_pipe;
        stamp.append(thread).append(switches);
    }
    return reads == in_dialogue && !may_be_woken_by_timer(program) ? stamp : "";
}

}  // namespace

bool is_asleep(pid_t program) {
    for (std::vector<pid_t> processes{program}; !processes.empty();) {
        const pid_t process = processes.back();
        processes.pop_back();
        const std::vector<int> threads = numbered_entries(proc(process, "task"));
        if (threads.empty()) return false;
        for (const int thread : threads) {
            const std::string state =
                status_field(read_entry(thread_folder(process, thread) + "status"), "State");
            const bool is_ended_child = process != program && state.starts_with('Z');
            if (!state.starts_with('S') && !is_ended_child) return false;
            std::ranges::copy(children_of_thread(process, thread), std::back_inserter(processes));
        }
    }
    return true;
}

bool Standstill::look(const std::vector<pid_t>& programs) {
    std::string seen;
    for (const pid_t program : programs) {
        const std::string stamp = stamp_of_waiting(program, true);
        if (stamp.empty()) return has_lasted("");
        seen += stamp;
    }
    return has_lasted(seen);
}

bool Standstill::look_for_deadlock(pid_t program) {
    return has_lasted(stamp_of_waiting(program, false));
}

bool Standstill::has_lasted(const std::string& seen) {
    // Two would prove it. The rest give a recorder between the programs time to pass on what it holds.
    constexpr int looks_needed = 5;
    same_looks_ = seen == last_seen_ ? same_looks_ + 1 : 1;
    last_seen_ = seen;
    return !seen.empty() && same_looks_ >= looks_needed;
}

}  // namespace grader::sandbox
