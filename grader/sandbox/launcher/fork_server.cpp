#include "sandbox/launcher/fork_server.hpp"

#include <poll.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "sandbox/fork_server/contract.hpp"

namespace grader::sandbox {
namespace {

constexpr Microseconds longest_start = 5 * second;
constexpr Microseconds server_check_interval = 20 * millisecond;
// A new server has a new layout of memory, and a new allowance of CPU time.
constexpr int cases_per_server = 2000;
// It is renewed sooner, and each lasts longer than the last: what depends on addresses mostly shows early.
constexpr int lifetime_in_starts = 100;

bool send_case(int socket, const Request& request, const std::array<int, 3>& streams) {
    std::string text;
    for (const std::string& argument : request.command.arguments) text.append(argument).push_back('\0');
    alignas(cmsghdr) char control[CMSG_SPACE(sizeof streams)] = {};
    iovec part{text.data(), text.size()};
    msghdr header{
        .msg_iov = &part, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
    cmsghdr* rights = CMSG_FIRSTHDR(&header);
    *rights = {.cmsg_len = CMSG_LEN(sizeof streams), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    std::memcpy(CMSG_DATA(rights), streams.data(), sizeof streams);
    return text.size() <= max_forked_arguments_size &&
           ::syscall(SYS_sendmsg, socket, &header, MSG_DONTWAIT, request.filters.password) > 0;
}

}  // namespace

std::optional<Child> ForkServer::fork_case(Request& request, int input, int output) {
    if (supervisor_.fd() < 0) return std::nullopt;
    const Microseconds asked_at = now();
    if (cases_ == cases_per_server || asked_at > renewal_at_) stop();
    if (pid_ == 0) start(request);
    Pipe errors = make_pipe();
    ::fcntl(errors.read_end.get(), F_SETFL, O_NONBLOCK);
    if (!await_call() || !send_case(socket_.get(), request, {input, output, errors.write_end.get()}) ||
        !supervisor_.approve_fork()) {
        stop();
        return std::nullopt;
    }
    if (cases_++ == 0) {
        renewal_at_ = asked_at + ++starts_ * lifetime_in_starts * (now() - asked_at);
        cost_of_start_ = usage_of_process(pid_);
    }
    return Child{.pid = 0,
                 .error_output = std::move(errors.read_end),
                 .started_at = now(),
                 .errors_write_end = std::move(errors.write_end)};
}

void ForkServer::start(Request& request) {
    int ends[2];
    if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        throw_errno("cannot create a socket");
    socket_ = Fd(ends[0]);
    const Fd theirs(ends[1]);
    const Fd nothing = open_file("/dev/null", O_RDWR);
    Request serving = request;
    serving.command.environment.emplace_back(fork_server_setting);
    pid_ = spawn(serving, {nothing.get(), nothing.get(), theirs.get()}).pid;
    memory_limit_ = request.command.limits.memory;
    cases_ = 0;
    supervisor_.set_server(pid_);
}

bool ForkServer::await_call() {
    for (const Microseconds deadline = now() + longest_start; pid_ != 0 && now() < deadline; check()) {
        if (supervisor_.has_fork_waiting()) return true;
        // Anything on the socket is an error message, or its end.
        pollfd watched[] = {{supervisor_.fd(), POLLIN, 0}, {socket_.get(), POLLIN, 0}};
        ::poll(watched, std::size(watched), server_check_interval / millisecond);
        if (watched[1].revents != 0) return false;
        Outcome ignored;
        if ((watched[0].revents & POLLIN) != 0) supervisor_.answer({.scratch = "/dev/null"}, pid_, ignored);
    }
    return false;
}

void ForkServer::check() {
    if (pid_ == 0 || now() < next_check_) return;
    next_check_ = now() + server_check_interval;
    const Usage usage = usage_of_process(pid_);
    if (usage.memory > memory_limit_ || usage.threads > 1) stop();
}

void ForkServer::stop() {
    if (pid_ == 0) return;
    supervisor_.kill(pid_);
    ::waitpid(std::exchange(pid_, 0), nullptr, 0);
    supervisor_.set_server(0);
    socket_.close();
}

}  // namespace grader::sandbox
