// Tells when programs that talk through pipes, or one program's threads, all wait for each other, so that
// none can ever go on. The launcher compiles this too, so it uses no module.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace grader::sandbox {

// Whether no thread of the program, or of a process that it started, is running or ready to.
bool is_asleep(pid_t program);

class Standstill {
public:
    // To be called now and then while the pipes between the programs are empty. True once several looks in a
    // row have found each program blocked in reading a pipe, with nothing that could wake it, and not having
    // run in between. False in any doubt, as where /proc does not tell.
    bool look(const std::vector<pid_t>& programs);

    // The same for one program, whose threads all wait for a lock.
    bool look_for_deadlock(pid_t program);

private:
    bool has_lasted(const std::string& seen);

    std::string last_seen_;
    int same_looks_ = 0;
};

}  // namespace grader::sandbox
