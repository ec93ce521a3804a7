#include "sandbox/standstill.hpp"

#include <linux/futex.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <optional>

#include "base/fd.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::sandbox {
namespace {

// Nothing if it cannot be read.
std::optional<std::string> read_proc_entry(const Path& entry) {
    const Fd file = try_open(entry, O_RDONLY);
    char buffer[8192];
    const ssize_t count = file ? ::read(file.get(), buffer, sizeof buffer) : -1;
    if (count < 0) return std::nullopt;
    return std::string(buffer, static_cast<std::size_t>(count));
}

std::string status_field(const std::string& status, const std::string& name) {
    const std::size_t found = status.find(name + ":\t");
    return found == std::string::npos ? "" : first_line(status.substr(found + name.size() + 2));
}

// These wake at intervals, but never run the program's own code.
bool serves_java_machine(const std::string& thread_name) {
    return std::ranges::any_of(
        Strings{"VM Thread", "VM Periodic", "C1 Compiler", "C2 Compiler", "Sweeper thread", "Service Thread",
                "Monitor Deflat", "Common-Cleaner", "G1 ", "GC Thread"},
        [&](const std::string& start) { return thread_name.starts_with(start); });
}

enum class Blocked : std::uint8_t { no, on_pipe, on_other_thread };

Blocked how_blocked(const Path& thread) {
    // The call's number and its six arguments, or "running".
    const Strings call = split_words(read_proc_entry(thread / "syscall").value_or(""));
    if (call.size() < 7) return Blocked::no;
    const auto number = [&](std::size_t word) { return std::strtoull(call[word].c_str(), nullptr, 0); };
    if (number(0) == SYS_futex) {
        const int operation = static_cast<int>(number(2)) & FUTEX_CMD_MASK;
        const bool waits = operation == FUTEX_WAIT || operation == FUTEX_WAIT_BITSET;
        return waits && number(4) == 0 ? Blocked::on_other_thread : Blocked::no;
    }
    struct stat source {};
    const bool reads_pipe = (number(0) == SYS_read || number(0) == SYS_readv) &&
                            ::stat((thread / "fd" / std::to_string(number(1))).c_str(), &source) == 0 &&
                            S_ISFIFO(source.st_mode);
    return reads_pipe ? Blocked::on_pipe : Blocked::no;
}

bool may_be_woken_by_timer(const Path& process) {
    const std::string caught = status_field(read_proc_entry(process / "status").value_or(""), "SigCgt");
    return ((std::strtoull(caught.c_str(), nullptr, 16) >> (SIGALRM - 1)) & 1U) != 0 ||
           !read_proc_entry(process / "timers").value_or("").empty();
}

// A text that changes whenever the program has run. Nothing unless it can only wait for a pipe.
std::optional<std::string> stamp_of_waiting(pid_t program) {
    const Path process = "/proc/" + std::to_string(program);
    std::string stamp;
    bool reads = false;
    for (const Path& thread : list_folder(process / "task")) {
        const std::string status = read_proc_entry(thread / "status").value_or("");
        if (serves_java_machine(status_field(status, "Name"))) continue;
        const Blocked blocked = how_blocked(thread);
        const std::string switches = status_field(status, "\nvoluntary_ctxt_switches");
        if (blocked == Blocked::no || switches.empty() || read_proc_entry(thread / "children") != "")
            return std::nullopt;
        reads = reads || blocked == Blocked::on_pipe;
        stamp.append(thread.native()).append(":").append(switches);
    }
    return reads && !may_be_woken_by_timer(process) ? std::optional(stamp) : std::nullopt;
}

}  // namespace

bool is_asleep(pid_t program) {
    const std::string itself = std::to_string(program);
    for (Strings processes{itself}; !processes.empty();) {
        const std::string process = processes.back();
        processes.pop_back();
        const std::vector<Path> threads = list_folder("/proc/" + process + "/task");
        if (threads.empty()) return false;
        for (const Path& thread : threads) {
            const std::string state =
                status_field(read_proc_entry(thread / "status").value_or(""), "\nState");
            const bool is_ended_child = process != itself && state.starts_with('Z');
            if (!state.starts_with('S') && !is_ended_child) return false;
            append(processes, split_words(read_proc_entry(thread / "children").value_or("")));
        }
    }
    return true;
}

bool Standstill::look(const std::vector<pid_t>& programs) {
    // Two would prove it. The rest give a recorder between the programs time to pass on what it holds.
    constexpr int looks_needed = 5;
    std::string seen;
    for (const pid_t program : programs) {
        const auto stamp = stamp_of_waiting(program);
        if (!stamp) {
            last_seen_.clear();
            return false;
        }
        seen += *stamp;
    }
    same_looks_ = seen == last_seen_ ? same_looks_ + 1 : 1;
    last_seen_ = seen;
    return same_looks_ >= looks_needed;
}

}  // namespace grader::sandbox
