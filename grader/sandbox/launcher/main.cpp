// The launcher starts, confines, watches and measures programs, one at a time.
//
//     grader ── socket ── launcher ── program ── its threads or children
//
// It is a separate, small, single-threaded executable because a child's peak memory includes that of the
// process it was started from. Each program leads a process group. When the program ends, or the socket
// closes because the grader died, the launcher kills that group and reaps every descendant.

#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>

#include <csignal>
#include <cstdio>

#include "sandbox/launcher/mounts.hpp"
#include "sandbox/launcher/spawn.hpp"
#include "sandbox/launcher/supervisor.hpp"
#include "sandbox/launcher/watcher.hpp"
#include "sandbox/proc.hpp"
#include "sandbox/protocol.hpp"

namespace grader::sandbox {
namespace {

constexpr int grader_socket = STDIN_FILENO;

void close_inherited_descriptors() {
    for (const int fd : numbered_entries("/proc/self/fd")) {
        if (fd > STDERR_FILENO) ::close(fd);
    }
}

Fd take_over_signals() {
    // Programs must not inherit what the grader or its parent ignores.
    for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
    sigset_t handled;
    sigemptyset(&handled);
    for (const int number : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) sigaddset(&handled, number);
    sigset_t blocked = handled;
    sigaddset(&blocked, SIGXFSZ);
    sigaddset(&blocked, SIGPIPE);
    ::sigprocmask(SIG_SETMASK, &blocked, nullptr);
    Fd signals(::signalfd(-1, &handled, SFD_CLOEXEC | SFD_NONBLOCK));
    if (!signals) throw_errno("cannot receive signals");
    return signals;
}

// A fork server is watched while the launcher is idle too.
std::optional<Message> next_message(std::optional<ForkServer>& server) {
    for (pollfd request{grader_socket, POLLIN, 0}; server && server->pid() != 0;) {
        server->check();
        if (::poll(&request, 1, 20) != 0) break;
    }
    return receive_message(grader_socket);
}

int answer_trial(const Request& request) {
    const Supervisor supervisor(request);
    send_message(grader_socket, pack(supervisor.fd() >= 0));
    try {
        enter_view(request.view);
        send_message(grader_socket, pack(true));
    } catch (const MachineError&) {
        send_message(grader_socket, pack(false));
    }
    return 0;
}

int serve() {
    close_inherited_descriptors();
    const Fd signals = take_over_signals();
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    // With huge pages, touching one byte would count as 2 MiB on some machines and not on others.
    ::prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    std::optional<Supervisor> supervisor;
    std::optional<ForkServer> server;
    bool is_confined = false;

    while (auto message = next_message(server)) {
        if (message->bytes.size() <= sizeof(pid_t)) continue;  // about a program that had already ended
        Request request;
        if (!unpack(message->bytes, request)) return 1;
        if (request.command.arguments.empty()) return answer_trial(request);
        Reply reply;
        const auto announce = [&](pid_t pid) {
            if (std::exchange(request.command.announces_pid, false)) send_message(grader_socket, pack(pid));
        };
        try {
            if (!request.view.stage.empty()) enter_view(request.view);
            if (!supervisor || !server) server.emplace(supervisor.emplace(request));
            if (supervisor->guards_signals()) request.filters.per_program.clear();
            if (!is_confined) confine_launcher(request.filters);
            is_confined = true;
            const Streams streams{message->input.get(), message->output.get(),
                                  request.command.passes_errors ? STDERR_FILENO : -1};
            const auto child = request.command.is_forked
                                   ? server->fork_case(request, streams.input, streams.output)
                                   : spawn(request, streams);
            if (child) {
                // The solution must see the end of its input as soon as an interactor closes its output.
                if (request.command.announces_pid && !child->relayed_output) message->output.close();
                announce(child->pid);
                reply.outcome = watch(*child, request.command, message->output.get(),
                                      {grader_socket, signals.get(), *supervisor, *server});
            }
            if (request.command.is_forked) {
                reply.outcome.could_not_fork = server->pid() == 0 || supervisor->has_refused_fork();
                reply.outcome.server_time = server->cost_of_start().cpu_time;
                reply.outcome.server_memory = server->cost_of_start().memory;
            }
        } catch (const MachineError& error) {
            announce(0);
            reply.failure = error.what();
        }
        message.reset();
        if (!send_message(grader_socket, pack(reply))) break;
    }
    return 0;
}

}  // namespace
}  // namespace grader::sandbox

int main() {
    try {
        return grader::sandbox::serve();
    } catch (const grader::Interrupted&) {
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "grader launcher: %s\n", error.what());
        return 1;
    }
}
