// What a running program holds, read from /proc and from its scratch folder.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "sandbox/command.hpp"

namespace grader::sandbox {

struct Usage {
    Microseconds cpu_time = 0;
    Bytes memory = 0;
    int threads = 0;
    std::vector<pid_t> processes{};
    Bytes stack = 0;
};

Usage usage_of_process(pid_t pid);
Usage usage_of_group(pid_t group);

// How much of it is resident. Slow, and a guess: a large mapping just above a small guard is taken for one.
Bytes largest_thread_stack(pid_t pid);

// How long a process has waited for a free core. The kernel's count is for each thread and ends with it, so
// threads that take turns, as a JVM's do, are sampled as well. So are the programs that it talks to, and the
// children of each: a compiler's driver or a package's script only waits for the one that works.
class CoreWait {
public:
    explicit CoreWait(Microseconds started_at) : sampled_at_(started_at) {}

    void add_partner(pid_t pid) { partners_.push_back({pid}); }
    void sample(const Usage& usage);
    Microseconds total(pid_t pid) const;

private:
    struct Partner {
        pid_t pid;
        Microseconds cpu_time = 0;
    };

    // The CPU time that they have used since the last sample. Adds their processes to the list.
    Microseconds sample_partners(std::vector<pid_t>& processes);

    std::vector<Partner> partners_;
    Microseconds sampled_at_;
    Microseconds cpu_time_ = 0;
    Microseconds sampled_wait_ = 0;
};

// Counts deleted files that the process still holds, too.
bool scratch_is_overfull(const Command& command, pid_t pid);

std::vector<pid_t> children_of_launcher();

}  // namespace grader::sandbox
