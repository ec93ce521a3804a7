#pragma once

#include "sandbox/launcher/fork_server.hpp"
#include "sandbox/launcher/spawn.hpp"
#include "sandbox/launcher/supervisor.hpp"

namespace grader::sandbox {

struct Events {
    int grader_socket;
    int signals;
    Supervisor& supervisor;
    ForkServer& server;
};

// Waits for the child to end, or kills it at a limit. No descendant is left when this returns or throws.
// Throws Interrupted if the grader is gone or the launcher is told to end.
Outcome watch(const Child& child, const Command& command, int output, const Events& events);

}  // namespace grader::sandbox
