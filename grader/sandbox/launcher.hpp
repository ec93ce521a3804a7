// The grader's end of a launcher: a small process that runs one program at a time (see launcher/main.cpp).
#pragma once

#include <memory>
#include <optional>

#include "base/fd.hpp"
#include "sandbox/command.hpp"
#include "sandbox/isolation.hpp"
#include "sandbox/process.hpp"
#include "sandbox/view.hpp"

namespace grader::sandbox {

// Sets the rest of `isolation`. Containers, AppArmor and an outer listener each deny something that the
// kernel has, so only trying tells.
void try_launcher(const View& view, Isolation& isolation);

class Launcher {
public:
    // It runs only commands of this policy, in this view. The process starts with the first.
    Launcher(Isolation isolation, Policy policy, View view)
        : isolation_(isolation), policy_(policy), view_(std::move(view)) {}

    // The launcher keeps its copies of both descriptors until it has recorded the program's end. Only the
    // output of a command that announces its pid is let go at once.
    void start(const Command& command, int input, int output);

    // Every process of the program is gone on return. Throws if it could not be started as asked.
    Outcome wait();

    // Whether an outcome is waiting. Blocks for a millisecond at most, and less if `other` becomes readable.
    bool wait_briefly(int other) const;

    // The program's process, if its command has announces_pid.
    pid_t program() const { return program_; }

    // For two programs that talk to each other, and have announces_pid: while one waits for a core, the other
    // is not idle.
    static void introduce(Launcher& one, Launcher& other);

    // Kills the program, if it is still running. wait() must follow.
    void stop();

    // One of the two that has an outcome waiting; null if neither has within this time.
    static Launcher* first_to_finish(Launcher& one, Launcher& other, int milliseconds);

private:
    Isolation isolation_;
    Policy policy_;
    View view_;
    std::unique_ptr<LauncherProcess> process_;  // null until the first command
    pid_t program_ = 0;
};

}  // namespace grader::sandbox
