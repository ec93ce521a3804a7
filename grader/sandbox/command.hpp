// What is asked of the launcher, and what it answers. Facts only: verdicts are the judge's business.
#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "base/units.hpp"

namespace grader::sandbox {

enum class Policy : std::uint8_t {
    solution,  // one process, confined
    tool,      // many processes, confined: compilers, and the programs of someone else's package
    own,       // many processes, under limits only: the setter's own programs
};

struct Limits {
    Microseconds cpu_time = 0;
    Microseconds wall_time = 0;  // its own and its partners' waiting for a free core does not count
    Bytes memory = 0;
    Bytes file_size = 0;  // of standard output and of any one file
    Bytes scratch_size = 0;
    Bytes error_size = INT64_MAX;
};

constexpr int max_threads = 1024;
constexpr int max_processes = 256;
constexpr int max_scratch_files = 10000;

// The files that a confined program may read. Those that do not exist are passed over.
struct Reach {
    std::vector<std::string> readable;  // files and folders, by their real paths
    std::vector<std::string> routes;    // other paths to them, through links that have to be seen as well
};

struct Command {
    std::vector<std::string> arguments;  // the first is the executable's path
    std::vector<std::string> environment;
    std::string scratch;  // the only place that a confined program may write
    Reach reach;
    Policy policy = Policy::solution;
    Limits limits;
    bool announces_pid = false;
    // The arguments, up to the program's own, that start it as a fork server. Empty if none do.
    std::vector<std::string> server_start;
    // Not 0 if that starts a JVM which stays (exec/warm_jvm.hpp), and stands for this many of `arguments`.
    std::size_t words_of_start = 0;
    // The program is a fork server (launcher/fork_server.hpp). A launcher serves one such program, under one
    // set of limits; only the arguments, though not their number, may differ from case to case.
    bool is_forked = false;
    Bytes kept_errors = 16 * kib;  // of standard error; more loses its middle
    bool passes_errors = false;    // standard error is the grader's own, and none of it is kept
    bool hides_mounts = false;     // of its entry in /proc, it reads only what runtimes need
};

enum class Stop : std::uint8_t {
    none,
    cpu_time,
    wall_time,
    memory,
    file_size,
    scratch_size,
    error_size,
    tasks,
    asked,
    standstill,  // asked for, since it and the programs that it talks to all waited for each other
    deadlock,    // each of its threads waited for a lock
};

struct Outcome {
    Stop stopped_for = Stop::none;  // why the launcher killed it
    int exit_code = 0;
    int signal = 0;
    bool allocation_refused = false;  // it asked for more at once than the machine has
    bool could_not_fork = false;      // the rest means nothing: start it in the ordinary way
    Microseconds cpu_time = 0;
    Microseconds kernel_time = 0;  // a part of cpu_time
    Microseconds wall_time = 0;
    Bytes memory = 0;
    std::string error_output;        // the start and the end of standard error
    Bytes stack = 0;                 // the largest that was seen
    bool left_input_unread = false;  // not one byte of it; false if that cannot be told

    // What a forked case's server took to start, and the figures above leave out.
    Microseconds server_time = 0;
    Bytes server_memory = 0;

    bool succeeded() const { return stopped_for == Stop::none && exit_code == 0 && signal == 0; }
};

}  // namespace grader::sandbox
