#include "exec/warm_runtime.hpp"

#include <arpa/inet.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>

#include "base/interrupt.hpp"
#include "sandbox/proc.hpp"

namespace grader::exec {
namespace {

// Of an input or an output. WarmJvm.java repeats it.
constexpr Bytes max_warm_text = mib;
constexpr Microseconds longest_warm_start = 10 * second;
constexpr Microseconds longest_warm_life = 24 * 3600 * second;

void add_sized(std::string& message, std::string_view text) {
    const std::uint32_t size = htonl(static_cast<std::uint32_t>(text.size()));
    message.append(reinterpret_cast<const char*>(&size), sizeof size).append(text);
}

}  // namespace

bool WarmRuntime::is_due_for_ordinary_start() {
    constexpr std::uint64_t longest_gap = 1000;
    if (++cases_ < next_ordinary_start_) return false;
    next_ordinary_start_ += std::min(7 * cases_, longest_gap);
    return true;
}

std::optional<Execution> WarmRuntime::run(const sandbox::Command& command, const Data& input) {
    if (!is_worthwhile() || input.size() > max_warm_text) return std::nullopt;
    std::string arguments;
    for (std::size_t i = command.words_of_start; i < command.arguments.size(); ++i)
        arguments.append(command.arguments[i]).push_back('\0');
    std::string request;
    add_sized(request, arguments);
    add_sized(request, input.text());
    if (!launcher_) is_refused_ = !start(command);
    auto execution = is_refused_ ? std::nullopt : exchange(std::move(request), command.limits.cpu_time / 4);
    if (execution && execution->output.size() <= command.limits.file_size) {
        ++successes_;
        return execution;
    }
    ++losses_;
    launcher_.reset();
    return std::nullopt;
}

bool WarmRuntime::start(sandbox::Command command) {
    int ends[2];
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        throw_errno("cannot create a socket");
    socket_ = Fd(ends[0]);
    Fd theirs(ends[1]);
    command.arguments = command.server_start;
    command.limits.cpu_time = command.limits.wall_time = longest_warm_life;
    command.announces_pid = true;
    time_to_start_ = 0;
    launcher_.emplace(isolation_, command.policy, view_).start(command, theirs.get(), theirs.get());
    theirs.close();
    return receive(now() + longest_warm_start) == "ready";
}

std::optional<Execution> WarmRuntime::exchange(std::string request, Microseconds time_limit) {
    const pid_t jvm = launcher_ ? launcher_->program() : 0;
    const Microseconds started_at = now();
    const Microseconds before = sandbox::cpu_time_of(jvm);
    // On a busy machine, time passes without being used.
    const Microseconds deadline = started_at + 2 * time_limit;
    auto output =
        transfer(POLLOUT, request.data(), request.size(), deadline) ? receive(deadline) : std::nullopt;
    const Microseconds after = sandbox::cpu_time_of(jvm);
    if (!output || before == 0 || after == 0 || after - before > time_limit) return std::nullopt;
    // The first case loads the JDK's classes for the later ones, so it is part of their start.
    const Microseconds start = time_to_start_ > 0 ? time_to_start_ : before;
    if (time_to_start_ == 0) time_to_start_ = after;
    return Execution{
        {.cpu_time = after - before,
         .wall_time = now() - started_at,
         .server_time = start,
         .server_memory =
             sandbox::status_value(sandbox::read_entry(sandbox::proc(jvm, "status")), "VmHWM") * kib},
        Data::of(std::move(*output))};
}

bool WarmRuntime::transfer(short direction, char* bytes, std::size_t size, Microseconds deadline) const {
    while (size > 0) {
        const Microseconds left = deadline - now();
        if (left <= 0) return false;
        pollfd watched[] = {{socket_.get(), direction, 0}, {interrupt_fd(), POLLIN, 0}};
        ::poll(watched, std::size(watched), static_cast<int>(left / millisecond) + 1);
        throw_if_interrupted();
        if (watched[0].revents == 0) continue;
        const ssize_t count = direction == POLLIN
                                  ? ::recv(socket_.get(), bytes, size, MSG_DONTWAIT)
                                  : ::send(socket_.get(), bytes, size, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (count <= 0) return false;
        bytes += count;
        size -= static_cast<std::size_t>(count);
    }
    return true;
}

// Whatever the JVM itself may print starts with letters, which make too large a size.
std::optional<std::string> WarmRuntime::receive(Microseconds deadline) const {
    std::uint32_t size = 0;
    if (!transfer(POLLIN, reinterpret_cast<char*>(&size), sizeof size, deadline) ||
        ntohl(size) > max_warm_text)
        return std::nullopt;
    std::string text(ntohl(size), '\0');
    if (!transfer(POLLIN, text.data(), text.size(), deadline)) return std::nullopt;
    return text;
}

}  // namespace grader::exec
