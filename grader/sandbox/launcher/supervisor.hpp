// The few system calls that the launcher answers for its programs, through seccomp notification:
// - A request for more memory than the machine has. It fails before it shows in any measurement, and the
// crash
//   that follows would look like any other.
// - tmpfile(), which insists on /tmp. It gets a file in the scratch folder.
// - A signal from a tool, where Landlock cannot keep signals in. It may go only to the tool's own group.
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

    void answer(const Command& command, pid_t group, Outcome& outcome) const;

    // SIGKILL from the launcher, which must not wait for its own answer.
    void kill(pid_t target) const;

private:
    bool guards_signals_;
    std::uint64_t password_;
    Fd listener_;
};

}  // namespace grader::sandbox
