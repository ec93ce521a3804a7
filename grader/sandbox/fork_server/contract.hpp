// What a launcher and a fork server agree on. server.py repeats it.
#pragma once

#include <linux/sched.h>

#include <csignal>

namespace grader::sandbox {

constexpr char fork_server_setting[] = "GRADER_FORK_SERVER=1";

// Each case is the launcher's child, and is measured like any program.
constexpr unsigned fork_server_flags = CLONE_PARENT | SIGCHLD;

// A case receives its streams and its arguments, each ended by a NUL, on the server's standard error.
constexpr int fork_server_socket = 2;
constexpr unsigned max_forked_arguments_size = 4000;

#if defined(__x86_64__) || defined(__aarch64__)
constexpr bool has_fork_servers = true;
#else
constexpr bool has_fork_servers = false;
#endif

}  // namespace grader::sandbox
