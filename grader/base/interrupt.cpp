#include "base/interrupt.hpp"

#include <sys/eventfd.h>

#include <atomic>
#include <csignal>

#include "base/error.hpp"

namespace grader {
namespace {

std::atomic<bool> signalled = false;
std::atomic<bool> cancelled = false;
int event = -1;

void on_signal(int /*number*/) {
    const int saved = errno;
    signalled = true;
    ::eventfd_write(event, 1);
    errno = saved;
}

}  // namespace

void catch_interrupts() {
    event = ::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    struct sigaction action {};
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART;
    ::sigaction(SIGINT, &action, nullptr);
    ::sigaction(SIGTERM, &action, nullptr);
    struct sigaction before {};
    ::sigaction(SIGHUP, nullptr, &before);
    if (before.sa_handler != SIG_IGN) ::sigaction(SIGHUP, &action, nullptr);  // nohup means it
    // Failed writes are reported through errno instead.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

bool is_interrupted() {
    return signalled || cancelled;
}

void throw_if_interrupted() {
    if (is_interrupted()) throw Interrupted{};
}

void cancel_work() {
    cancelled = true;
    ::eventfd_write(event, 1);
}

void resume_work() {
    eventfd_t ignored = 0;
    ::eventfd_read(event, &ignored);
    cancelled = false;
    if (signalled) ::eventfd_write(event, 1);
}

int interrupt_fd() {
    return event;
}

}  // namespace grader
