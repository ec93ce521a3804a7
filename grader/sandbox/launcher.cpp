#include "sandbox/launcher.hpp"

#include <poll.h>
#include <sys/wait.h>

#include "base/interrupt.hpp"
#include "base/once.hpp"
#include "sandbox/filter.hpp"
#include "sandbox/protocol.hpp"

namespace grader::sandbox {
namespace {

const Filters& filters_for(const Command& command, int landlock_abi) {
    static OncePerKey<std::tuple<Policy, int, bool>, Filters> filters;
    return filters.get({command.policy, landlock_abi, command.is_forked},
                       [&] { return compile_filters(command.policy, landlock_abi, command.is_forked); });
}

// Returns the descriptor that has something to read, or -1 if time is up.
int await(int one, int other, int milliseconds = -1) {
    pollfd watched[] = {{one, POLLIN, 0}, {other, POLLIN, 0}, {interrupt_fd(), POLLIN, 0}};
    while (::poll(watched, std::size(watched), milliseconds) < 0) {
        if (errno != EINTR) throw_errno("cannot wait for the launcher");
    }
    if (watched[2].revents != 0) throw Interrupted{};
    return watched[0].revents != 0 ? one : watched[1].revents != 0 ? other : -1;
}

[[noreturn]] void launcher_lost() {
    throw_if_interrupted();
    throw MachineError("the launcher process ended unexpectedly");
}

}  // namespace

void try_launcher(const View& view, Isolation& isolation) {
    const LauncherProcess process;
    send_message(process.socket(), pack(Request{.view = view}));
    // A filter around the grader may kill the launcher for trying.
    for (bool* ability : {&isolation.notification, &isolation.mount_namespace}) {
        await(process.socket(), -1);
        if (const auto answer = receive_message(process.socket())) unpack(answer->bytes, *ability);
    }
}

void Launcher::start(const Command& command, int input, int output) {
    throw_if_interrupted();
    if (command.policy != policy_) throw MachineError("a launcher was given a command of another policy");
    const bool is_first = !process_;
    if (is_first) process_ = std::make_unique<LauncherProcess>();
    const Request request{command, isolation_.landlock_abi,
                          isolation_.seccomp ? filters_for(command, isolation_.landlock_abi) : Filters{},
                          is_first ? view_ : View{}};
    if (!send_message(process_->socket(), pack(request), input, output)) launcher_lost();
    if (!command.announces_pid) return;
    const auto message = receive_message(process_->socket());
    if (!message || !unpack(message->bytes, program_)) launcher_lost();
}

bool Launcher::wait_briefly(int other) const {
    return await(process_->socket(), other, 1) == process_->socket();
}

Outcome Launcher::wait() {
    try {
        await(process_->socket(), -1);
    } catch (...) {
        process_.reset();
        throw;
    }
    const auto message = receive_message(process_->socket());
    Reply reply;
    if (!message || !unpack(message->bytes, reply)) launcher_lost();
    if (!reply.failure.empty()) {
        process_.reset();  // it may have stopped halfway into its view
        throw MachineError(reply.failure);
    }
    return reply.outcome;
}

void Launcher::introduce(Launcher& one, Launcher& other) {
    if (!send_message(one.process_->socket(), pack(other.program_)) ||
        !send_message(other.process_->socket(), pack(one.program_)))
        launcher_lost();
}

void Launcher::stop() {
    if (!send_message(process_->socket(), "")) launcher_lost();
}

Launcher* Launcher::first_to_finish(Launcher& one, Launcher& other, int milliseconds) {
    const int ready = await(one.process_->socket(), other.process_->socket(), milliseconds);
    if (ready < 0) return nullptr;
    return ready == one.process_->socket() ? &one : &other;
}

}  // namespace grader::sandbox
