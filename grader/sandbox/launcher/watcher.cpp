#include "sandbox/launcher/watcher.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "sandbox/launcher/usage.hpp"
#include "sandbox/standstill.hpp"

namespace grader::sandbox {
namespace {

// Reads a bounded amount at a time, so that a flood cannot keep the watcher from its checks.
class Stream {
public:
    explicit Stream(const Fd& pipe) : fd_(pipe.get()) {}

    int fd() const { return fd_; }
    Bytes total() const { return total_; }

    std::string_view read_some() {
        static char buffer[64 * kib];
        const ssize_t count = fd_ < 0 ? 0 : ::read(fd_, buffer, sizeof buffer);
        if (count == 0) fd_ = -1;
        if (count <= 0) return {};
        total_ += count;
        return {buffer, static_cast<std::size_t>(count)};
    }

private:
    int fd_;
    Bytes total_ = 0;
};

class Watcher {
public:
    Watcher(const Child& child, const Command& command, int output, const Events& events)
        : child_(child),
          command_(command),
          output_(output),
          events_(events),
          errors_(child.error_output),
          relay_(child.relayed_output),
          pid_(child.pid),
          core_wait_(child.started_at) {}

    Outcome run() {
        try {
            outcome_.stopped_for = wait_for_end();
        } catch (...) {
            kill_and_reap();
            throw;
        }
        outcome_.wall_time = now() - child_.started_at;
        kill_and_reap();
        while (capture_errors() || relay_output()) {
        }
        if (errors_.total() > command_.kept_errors) outcome_.error_output.insert(kept_head(), "\n[...]\n");
        return outcome_;
    }

private:
    // Compilers put what matters first, and crashes last.
    std::size_t kept_head() const { return static_cast<std::size_t>(command_.kept_errors / 4 * 3); }

    bool capture_errors() {
        const std::string_view bytes = errors_.read_some();
        std::string& text = outcome_.error_output.append(bytes);
        const auto kept = static_cast<std::size_t>(command_.kept_errors);
        if (text.size() > kept) text.erase(kept_head(), text.size() - kept);
        return !bytes.empty();
    }

    bool relay_output() {
        const std::string_view bytes = relay_.read_some();
        write_all(output_, bytes, "a program's output in " + command_.scratch);
        return !bytes.empty();
    }

    Stop wait_for_end() {
        // Most forked cases end before the first check, and their server's next call need not wake the
        // launcher.
        Microseconds next_check =
            child_.started_at + (command_.is_forked ? 4 * millisecond : check_interval(0));
        while (true) {
            pollfd watched[] = {{events_.signals, POLLIN, 0},
                                {errors_.fd(), POLLIN, 0},
                                {pid_ != 0 ? events_.supervisor.fd() : -1, POLLIN, 0},
                                {events_.grader_socket, POLLIN, 0},
                                {relay_.fd(), POLLIN, 0}};
            const timespec timeout{0, std::max<Microseconds>(next_check - now(), 0) * 1000};
            ::ppoll(watched, std::size(watched), &timeout, nullptr);
            if (watched[0].revents != 0 && has_ended()) return Stop::none;
            if (watched[1].revents != 0) capture_errors();
            if (watched[4].revents != 0) relay_output();
            if (errors_.total() > command_.limits.error_size) return Stop::error_size;
            if (relay_.total() > command_.limits.file_size) return Stop::file_size;
            if ((watched[2].revents & POLLIN) != 0) events_.supervisor.answer(command_, pid_, outcome_);
            if (watched[3].revents != 0 && is_asked_to_stop()) return has_ended() ? Stop::none : Stop::asked;
            if (now() < next_check) continue;
            events_.server.check();
            if (!find_forked_case()) {
                if (events_.server.pid() == 0 || now() - child_.started_at > command_.limits.wall_time)
                    return Stop::wall_time;
                next_check = now() + millisecond;
                continue;
            }

            const Usage usage = command_.policy == Policy::solution || command_.is_forked
                                    ? usage_of_process(pid_)
                                    : usage_of_group(pid_);
            core_wait_.sample(usage);
            const bool has_run = std::exchange(outcome_.cpu_time, usage.cpu_time) != usage.cpu_time;
            outcome_.stack = std::max(outcome_.stack, usage.stack);
            if (usage.memory > command_.limits.memory) outcome_.memory = usage.memory;
            const Stop stop = exceeded_limit(usage);
            if (stop == Stop::memory && usage.threads > 1 && usage.processes.size() == 1)
                outcome_.stack = std::max(outcome_.stack, largest_thread_stack(pid_));
            if (stop != Stop::none) return stop == Stop::wall_time && has_ended() ? Stop::none : stop;
            if (!has_run && standstill_.look_for_deadlock(pid_)) return Stop::deadlock;
            next_check = now() + check_interval(usage.memory);
        }
    }

    // Reads one message from the grader.
    bool is_asked_to_stop() {
        const auto message = receive_message(events_.grader_socket);
        if (!message) throw Interrupted{};
        pid_t partner = 0;
        if (!unpack(message->bytes, partner)) return true;
        if (partner != 0) core_wait_.add_partner(partner);
        return false;
    }

    // Leaves the child unreaped, so that its id cannot be reused before its group is killed.
    bool has_ended() {
        signalfd_siginfo received[4];
        const ssize_t size = ::read(events_.signals, received, sizeof received);
        for (ssize_t i = 0; i < size / static_cast<ssize_t>(sizeof received[0]); ++i) {
            if (received[i].ssi_signo != SIGCHLD) throw Interrupted{};
        }
        siginfo_t ended{};
        ::waitid(pid_ != 0 ? P_PID : P_ALL, static_cast<id_t>(pid_), &ended, WEXITED | WNOHANG | WNOWAIT);
        if (ended.si_pid == 0) return false;
        if (ended.si_pid != events_.server.pid()) return (pid_ = ended.si_pid) != 0;
        events_.server.stop();
        return false;
    }

    // The launcher asks the kernel, since the server runs in the program's memory and cannot be believed.
    bool find_forked_case() {
        for (const pid_t child : pid_ == 0 ? children_of_launcher() : std::vector<pid_t>{}) {
            if (child != events_.server.pid()) pid_ = child;
        }
        return pid_ != 0;
    }

    // Checks come closer together as the program nears its memory limit.
    Microseconds check_interval(Bytes memory) const {
        constexpr Bytes fastest_growth_per_microsecond = 8 * kib;
        const Microseconds longest = (command_.policy == Policy::solution ? 10 : 25) * millisecond;
        return std::clamp((command_.limits.memory - memory) / fastest_growth_per_microsecond, millisecond,
                          longest);
    }

    Stop exceeded_limit(const Usage& usage) const {
        const Limits& limits = command_.limits;
        struct stat output {};
        if (usage.memory > limits.memory) return Stop::memory;
        if (::fstat(output_, &output) == 0 && output.st_size > limits.file_size) return Stop::file_size;
        if (usage.cpu_time > limits.cpu_time) return Stop::cpu_time;
        if (usage.threads > max_threads || std::ssize(usage.processes) > max_processes) return Stop::tasks;
        if (scratch_is_overfull(command_, pid_)) return Stop::scratch_size;
        return is_past_deadline() ? Stop::wall_time : Stop::none;
    }

    bool is_past_deadline() const {
        constexpr int longest_extension = 20;
        const Microseconds limit = command_.limits.wall_time;
        const Microseconds elapsed = now() - child_.started_at;
        return elapsed > limit &&
               (elapsed > longest_extension * limit || elapsed - core_wait_.total(pid_) > limit);
    }

    void kill_and_reap() {
        // A fork that was approved but has not happened must not happen later.
        if (!find_forked_case()) events_.server.stop();
        if (!find_forked_case()) return;
        if (!command_.is_forked) events_.supervisor.kill(-pid_);
        events_.supervisor.kill(pid_);
        int status = 0;
        rusage used{};
        ::wait4(pid_, &status, 0, &used);
        outcome_.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
        outcome_.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        const auto microseconds = [](const timeval& time) { return time.tv_sec * second + time.tv_usec; };
        outcome_.kernel_time = microseconds(used.ru_stime);
        outcome_.cpu_time = std::max(outcome_.cpu_time, microseconds(used.ru_utime) + outcome_.kernel_time);
        outcome_.memory = std::max<Bytes>(outcome_.memory, used.ru_maxrss * kib);

        if (command_.is_forked) return;

        // Orphans become the launcher's children, even those that left the group where there is no seccomp.
        for (pid_t reaped = 0; (reaped = ::waitpid(-1, nullptr, WNOHANG)) >= 0;) {
            if (reaped > 0) continue;
            for (const pid_t orphan : children_of_launcher()) events_.supervisor.kill(orphan);
            ::waitpid(-1, nullptr, 0);
        }
    }

    const Child& child_;
    const Command& command_;
    int output_;
    const Events& events_;
    Stream errors_;
    Stream relay_;
    pid_t pid_;  // of a forked case, 0 until it ends or has run for a while
    CoreWait core_wait_;
    Standstill standstill_;
    Outcome outcome_;
};

}  // namespace

Outcome watch(const Child& child, const Command& command, int output, const Events& events) {
    return Watcher(child, command, output, events).run();
}

}  // namespace grader::sandbox
