// Tells when programs that talk through pipes all wait for each other, so that none can ever go on.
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

private:
    std::string last_seen_;
    int same_looks_ = 0;
};

}  // namespace grader::sandbox
