// Linked into C and C++ programs, where it runs before their constructors. In an ordinary start it only looks
// at the environment. launcher/fork_server.hpp describes the rest.
//
// The server calls no library, since a program may define a `read` or `close` of its own.
#include <fcntl.h>
#include <linux/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include <csignal>
#include <cstdio>

#include "sandbox/fork_server/contract.hpp"

#if defined(__x86_64__) || defined(__aarch64__)
namespace {

using namespace grader::sandbox;

long call(long number, long first = 0, long second = 0, long third = 0, long fourth = 0) {
#if defined(__x86_64__)
    register long r10 asm("r10") = fourth;
    asm volatile("syscall"
                 : "+a"(number)
                 : "D"(first), "S"(second), "d"(third), "r"(r10)
                 : "rcx", "r11", "memory");
    return number;
#else
    register long x8 asm("x8") = number;
    register long x0 asm("x0") = first;
    register long x1 asm("x1") = second;
    register long x2 asm("x2") = third;
    register long x3 asm("x3") = fourth;
    asm volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2), "r"(x3) : "memory");
    return x0;
#endif
}

// Leaves another variable in its place, so that the program does not see it.
bool take_request_to_serve(char** environment) {
    for (char** variable = environment; *variable != nullptr; ++variable) {
        int same = 0;
        while (fork_server_setting[same] != '\0' && (*variable)[same] == fork_server_setting[same]) ++same;
        if (fork_server_setting[same] != '\0') continue;
        *variable = variable[1] != nullptr ? variable[1] : environment[0];
        return true;
    }
    return false;
}

void become_case(int count, char** arguments) {
    static char text[max_forked_arguments_size];
    alignas(cmsghdr) char control[CMSG_SPACE(3 * sizeof(int))];
    iovec part{text, sizeof text};
    msghdr header{nullptr, 0, &part, 1, control, sizeof control, 0};
    call(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
    if (call(SYS_recvmsg, fork_server_socket, reinterpret_cast<long>(&header)) <= 0)
        call(SYS_exit_group, 127);
    const int* streams = reinterpret_cast<const int*>(CMSG_DATA(reinterpret_cast<cmsghdr*>(control)));
    for (int stream = 0; stream < 3; ++stream) {
        call(SYS_dup3, streams[stream], stream);
        call(SYS_close, streams[stream]);
    }
    char* next = text;
    for (int i = 0; i < count; ++i) {
        arguments[i] = next;
        while (*next++ != '\0') {
        }
    }
}

void serve(int count, char** arguments, char** environment) {
    if (!take_request_to_serve(environment)) return;
    long child = 0;
    while ((child = call(SYS_clone, fork_server_flags)) > 0) {
    }
    if (child < 0) call(SYS_exit_group, 127);
    become_case(count, arguments);
}

[[gnu::used, gnu::section(".preinit_array")]] void (*const start)(int, char**, char**) = serve;

}  // namespace

// The C library's insists on /tmp, for which a launcher without seccomp notification cannot stand in.
extern "C" [[gnu::weak]] FILE* tmpfile() {
    constexpr long flags = O_TMPFILE | O_EXCL | O_RDWR;
    long file = call(SYS_openat, AT_FDCWD, reinterpret_cast<long>("/tmp"), flags, 0600);
    if (file < 0) file = call(SYS_openat, AT_FDCWD, reinterpret_cast<long>("."), flags, 0600);
    return ::fdopen(static_cast<int>(file), "w+");
}

extern "C" [[gnu::weak, gnu::alias("tmpfile")]] FILE* tmpfile64();
#endif
