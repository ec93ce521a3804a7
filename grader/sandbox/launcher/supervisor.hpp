// The few system calls that the launcher answers for its programs, through seccomp notification:
// - A request for more memory than the machine has. It fails before it shows in any measurement, and the
// crash
//   that follows would look like any other.
// - tmpfile(), which insists on /tmp. It gets a file in the scratch folder.
// - A signal from a tool, where Landlock cannot keep signals in. It may go only to the tool's own group.
// - In a launcher that forks its cases, every new process.
#pragma once

#include "base/fd.hpp"
#include "base/units.hpp"
#include "sandbox/protocol.hpp"

namespace grader::sandbox {

// Memory and swap.
Bytes machine_memory();

class Supervisor {
public:
    // Covers this process and all that it starts. Does nothing on a kernel that cannot notify.
    explicit Supervisor(const Request& first);

    // Readable when a program waits for an answer; -1 if nothing is supervised.
    int fd() const { return listener_.get(); }

    bool guards_signals() const { return guards_signals_ && listener_; }

    void answer(const Command& command, pid_t group, Outcome& outcome);

    // This process's call for a fork is kept waiting until it is approved. Any other is refused.
    void set_server(pid_t pid);
    bool has_fork_waiting() const { return waiting_fork_.has_value(); }
    bool approve_fork();
    bool has_refused_fork() const { return has_refused_fork_; }

    // SIGKILL from the launcher, which must not wait for its own answer.
    void kill(pid_t target) const;

private:
    bool guards_signals_;
    std::uint64_t password_;
    Fd listener_;
    pid_t server_ = 0;
    std::optional<std::uint64_t> waiting_fork_;
    bool has_refused_fork_ = false;
};

}  // namespace grader::sandbox
