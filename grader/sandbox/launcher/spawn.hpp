#pragma once

#include "base/fd.hpp"
#include "sandbox/protocol.hpp"

namespace grader::sandbox {

struct Child {
    pid_t pid = -1;  // also its process group; 0 for a forked case
    Fd error_output;
    Fd relayed_output;  // open if the watcher must copy it to the output file
    Microseconds started_at = 0;
    Fd errors_write_end;  // may be kept, so that the pipe's closing does not wake the watcher for nothing
};

struct Streams {
    int input;
    int output;
    int errors = -1;  // a new pipe
};

// Puts the launcher itself, and so every program that it starts, under the filter. Throws if it cannot.
void confine_launcher(const Filters& filters);

// Starts the program under its limits and confinement. If any step fails, it throws and nothing has run.
Child spawn(Request& request, Streams streams);

}  // namespace grader::sandbox
