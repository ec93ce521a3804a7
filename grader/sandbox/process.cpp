#include "sandbox/process.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

// Boost's headers use these without including them.
#include <mutex>
#include <utility>

// Needs no compiled Boost library this way, which a newer Boost might have built against another libstdc++.
#define BOOST_PROCESS_USE_STD_FS
#if __has_include(<boost/process/v1/child.hpp>)
#define BOOST_PROCESS_VERSION 1
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
#include <boost/process/v1/io.hpp>
#include <boost/process/v1/pipe.hpp>
namespace process = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/io.hpp>
#include <boost/process/pipe.hpp>
namespace process = boost::process;
#endif

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/machine.hpp"

namespace grader::sandbox {
namespace {

// Throws process::process_error.
template <typename... Settings>
process::child start_child(const std::string& path, Settings&&... settings) {
    // Boost's error pipe lacks O_CLOEXEC, so a second fork at the same moment would hold it open.
    static std::mutex one_at_a_time;
    const std::lock_guard lock(one_at_a_time);
    return process::child(process::exe = path, std::forward<Settings>(settings)...);
}

// Boost's own pipes lack O_CLOEXEC, and cannot carry descriptors. It gets the ends of a socket pair to own.
process::pipe make_channel() {
    int ends[2];
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        throw_errno("cannot create a socket");
    return process::pipe(ends[0], ends[1]);
}

// Leaves the child unreaped, so that its id cannot be reused before its group is killed.
bool has_exited(const process::child& child) {
    siginfo_t ended{};
    ::waitid(P_PID, static_cast<id_t>(child.id()), &ended, WEXITED | WNOHANG | WNOWAIT);
    return ended.si_pid != 0;
}

// False if there was nothing to read.
bool read_some(pollfd& stream, std::string& text) {
    if (stream.revents == 0) return false;
    char buffer[16 * kib];
    const ssize_t count = ::read(stream.fd, buffer, sizeof buffer);
    if (count == 0) stream.fd = -1;
    if (count > 0) text.append(buffer, static_cast<std::size_t>(count));
    return count > 0;
}

Stop collect_output(const process::child& child, int output, int errors, Microseconds deadline,
                    Printed& printed) {
    pollfd watched[] = {{output, POLLIN, 0}, {errors, POLLIN, 0}, {interrupt_fd(), POLLIN, 0}};
    while (now() < deadline) {
        const bool exited = has_exited(child);
        if (::poll(watched, std::size(watched), exited ? 0 : 1) < 0) continue;
        if (watched[2].revents != 0) return Stop::asked;
        const bool read_output = read_some(watched[0], printed.output);
        const bool read_errors = read_some(watched[1], printed.outcome.error_output);
        if (exited && !read_output && !read_errors) return Stop::none;
        if (printed.output.size() + printed.outcome.error_output.size() > mib) return Stop::file_size;
    }
    return Stop::wall_time;
}

}  // namespace

struct LauncherProcess::Parts {
    process::pipe channel = make_channel();
    process::child child;
};

LauncherProcess::LauncherProcess() : parts_(std::make_unique<Parts>()) {
    // Its own session keeps it alive, to clean up, when the grader's whole group is killed.
    const auto leave_session = [](auto& /*executor*/) {
        if (::setsid() < 0) ::_exit(1);
    };
    try {
        parts_->child = start_child(launcher_path(), process::std_in < parts_->channel,
                                    process::extend::on_exec_setup = leave_session);
    } catch (const process::process_error& error) {
        throw_errno("cannot start the launcher " + launcher_path().string(), error.code().value());
    }
}

LauncherProcess::~LauncherProcess() {
    ::shutdown(socket(), SHUT_RDWR);
    std::error_code ignored;
    parts_->child.wait(ignored);
}

int LauncherProcess::socket() const {
    return parts_->channel.native_sink();
}

Printed run_unconfined(const Strings& arguments, Microseconds time_limit) {
    const auto lead_group = [](auto& /*executor*/) {
        if (::setsid() < 0 || ::prctl(PR_SET_PDEATHSIG, SIGKILL) != 0) ::_exit(1);
    };
    process::pipe output = make_channel();
    process::pipe errors = make_channel();
    process::child child;
    try {
        child =
            start_child(arguments.front(), process::args = Strings(arguments.begin() + 1, arguments.end()),
                        (process::std_in < process::null), (process::std_out > output),
                        (process::std_err > errors), process::extend::on_exec_setup = lead_group);
    } catch (const process::process_error& error) {
        throw_errno("cannot start " + arguments.front(), error.code().value());
    }
    Printed printed;
    Outcome& outcome = printed.outcome;
    outcome.stopped_for =
        collect_output(child, output.native_source(), errors.native_source(), now() + time_limit, printed);
    ::kill(-child.id(), SIGKILL);
    child.wait();
    throw_if_interrupted();
    const int status = child.native_exit_code();
    outcome.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    outcome.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    return printed;
}

}  // namespace grader::sandbox
