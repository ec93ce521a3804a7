// The processes that the grader starts itself, through Boost.Process: launchers, and the few commands that
// must run with the user's own rights. Only process.cpp includes its headers, which are slow to compile.
#pragma once

#include <memory>

#include "base/text.hpp"
#include "sandbox/command.hpp"

namespace grader::sandbox {

// A running launcher and the socket that is its standard input.
class LauncherProcess {
public:
    LauncherProcess();
    // Closes the socket, upon which the launcher kills what it runs and exits, and waits for that.
    ~LauncherProcess();

    int socket() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

struct Printed {
    Outcome outcome;  // without measurements
    std::string output;
};

// In the grader's own folder and environment. Its process group is killed when it ends, when `time_limit` has
// passed, or when it has printed more than a MiB. The first argument is the executable's path.
Printed run_unconfined(const Strings& arguments, Microseconds time_limit);

}  // namespace grader::sandbox
