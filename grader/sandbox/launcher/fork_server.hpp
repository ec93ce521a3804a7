// Starts each case as a fork of a copy of the program that has loaded, but has run none of the user's code.
//     launcher ─┬─ server: waits inside clone() until the launcher approves that one call
//               └─ case:   receives its streams and arguments, and goes on as the program
// The server is confined like the program, and holds no right that a case could inherit. A case is a single
// process; if it asks for another, or the server does anything but wait, the grader is told to stop forking.
#pragma once

#include "sandbox/launcher/spawn.hpp"
#include "sandbox/launcher/supervisor.hpp"
#include "sandbox/launcher/usage.hpp"

namespace grader::sandbox {

class ForkServer {
public:
    explicit ForkServer(Supervisor& supervisor) : supervisor_(supervisor) {}
    ForkServer(const ForkServer&) = delete;
    ForkServer& operator=(const ForkServer&) = delete;
    ~ForkServer() { stop(); }

    // Starts the server if need be. The child's pid is not known yet. Nothing if the program cannot be
    // forked.
    std::optional<Child> fork_case(Request& request, int input, int output);

    pid_t pid() const { return pid_; }  // 0 if there is none
    const Usage& cost_of_start() const { return cost_of_start_; }

    // Ends a server that has grown or started a thread. Cheap enough to call at any time.
    void check();
    void stop();

private:
    void start(Request& request);
    bool await_call();

    Supervisor& supervisor_;
    pid_t pid_ = 0;
    Fd socket_;
    Bytes memory_limit_ = 0;
    Microseconds next_check_ = 0;
    Microseconds renewal_at_ = 0;
    int cases_ = 0;
    std::int64_t starts_ = 0;
    Usage cost_of_start_;
};

}  // namespace grader::sandbox
