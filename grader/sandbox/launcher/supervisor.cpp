#include "sandbox/launcher/supervisor.hpp"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>

#include <algorithm>
#include <bit>
#include <csignal>
#include <cstddef>

#include "sandbox/fork_server/contract.hpp"

namespace grader::sandbox {
namespace {

static_assert(std::endian::native == std::endian::little, "the filter reads arguments in halves");

constexpr std::uint32_t low_half(std::uint32_t argument) {
    return static_cast<std::uint32_t>(offsetof(seccomp_data, args)) + 8 * argument;
}

// Each of these adds a test that either notifies, or goes on after its last instruction.

// On mmap(length > machine_memory, PROT_WRITE, no MAP_NORESERVE): what the kernel would refuse.
void notify_on_huge_allocation(std::vector<sock_filter>& filter) {
    const auto high = static_cast<std::uint32_t>(machine_memory() >> 32);
    const auto low = static_cast<std::uint32_t>(machine_memory());
    filter.insert(filter.end(), {
                                    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mmap, 0, 10),
                                    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, low_half(1) + 4),
                                    BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, high, 3, 0),
                                    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, high, 0, 7),
                                    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, low_half(1)),
                                    BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, low, 0, 5),
                                    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, low_half(2)),
                                    BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, PROT_WRITE, 0, 3),
                                    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, low_half(3)),
                                    BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, MAP_NORESERVE, 1, 0),
                                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF),
                                });
}

void notify_on_temporary_file(std::vector<sock_filter>& filter) {
    filter.insert(filter.end(), {
                                    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_openat, 0, 4),
                                    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, low_half(2)),
                                    BPF_STMT(BPF_ALU | BPF_AND | BPF_K, temporary_file_flags),
                                    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, temporary_file_flags, 0, 1),
                                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF),
                                });
}

void notify_on_signal(std::vector<sock_filter>& filter, std::uint64_t password) {
    for (const std::uint32_t call : std::initializer_list<std::uint32_t>{
             SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo}) {
        filter.insert(
            filter.end(),
            {
                BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 5),
                BPF_STMT(BPF_LD | BPF_W | BPF_ABS, low_half(5)),
                BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, static_cast<std::uint32_t>(password), 0, 2),
                BPF_STMT(BPF_LD | BPF_W | BPF_ABS, low_half(5) + 4),
                BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, static_cast<std::uint32_t>(password >> 32), 1, 0),
                BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF),
            });
    }
}

#ifdef SYS_fork
constexpr std::array<std::uint32_t, 2> plain_forks{SYS_fork, SYS_vfork};
#else
constexpr std::array<std::uint32_t, 0> plain_forks{};
#endif

bool starts_process(int call) {
    return call == SYS_clone || std::find(plain_forks.begin(), plain_forks.end(), call) != plain_forks.end();
}

// Not on a thread, nor on the launcher's own call. No password gets a server's flags past this.
void notify_on_new_process(std::vector<sock_filter>& filter, std::uint64_t password) {
    filter.insert(filter.end(),
                  {
                      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clone, 0, 6),
                      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, low_half(0)),
                      BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, CLONE_THREAD, 4, 0),
                      BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, CLONE_PARENT, 2, 0),
                      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, low_half(2)),
                      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, static_cast<std::uint32_t>(password), 1, 0),
                      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF),
                      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                      // The C library falls back from clone3, whose flags a filter cannot read.
                      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clone3, 0, 1),
                      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
                  });
    for (const std::uint32_t call : plain_forks)
        filter.insert(filter.end(), {BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1),
                                     BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF)});
}

// Returns its number in the program, or -1 with errno set. The watcher counts deleted files of the folder.
int give_temporary_file(int listener, const seccomp_notif& request, const std::string& scratch) {
    std::string name = scratch + "/.temporary-XXXXXX";
    const Fd file(::mkostemp(name.data(), O_CLOEXEC));
    if (!file || ::unlink(name.c_str()) != 0) return -1;
    const seccomp_notif_addfd gift{
        .id = request.id,
        .srcfd = static_cast<std::uint32_t>(file.get()),
        .newfd_flags = static_cast<std::uint32_t>(request.data.args[2] & O_CLOEXEC)};
    return ::ioctl(listener, SECCOMP_IOCTL_NOTIF_ADDFD, &gift);
}

}  // namespace

Bytes machine_memory() {
    static const Bytes total = [] {
        struct sysinfo machine {};
        ::sysinfo(&machine);
        return static_cast<Bytes>((machine.totalram + machine.totalswap) * machine.mem_unit);
    }();
    return total;
}

Supervisor::Supervisor(const Request& first)
    : guards_signals_(first.command.policy == Policy::tool && !first.filters.per_program.empty()),
      password_(first.filters.password) {
    std::vector<sock_filter> filter;
    notify_on_huge_allocation(filter);
    if (first.command.policy != Policy::own) notify_on_temporary_file(filter);
    if (guards_signals_) notify_on_signal(filter, password_);
    if (first.command.is_forked) notify_on_new_process(filter, password_);
    filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
    const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};
    const auto flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    listener_ = Fd(static_cast<int>(::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program)));
}

void Supervisor::answer(const Command& command, pid_t group, Outcome& outcome) {
    seccomp_notif request{};
    if (::ioctl(fd(), SECCOMP_IOCTL_NOTIF_RECV, &request) != 0) return;
    seccomp_notif_resp response{.id = request.id};
    if (request.data.nr == SYS_mmap) {
        outcome.allocation_refused = true;
        response.error = -ENOMEM;
    } else if (request.data.nr == SYS_openat) {
        response.val = give_temporary_file(fd(), request, command.scratch);
        if (response.val < 0) response.error = -errno;
    } else if (starts_process(request.data.nr)) {
        if (static_cast<pid_t>(request.pid) == server_ && request.data.nr == SYS_clone &&
            request.data.args[0] == fork_server_flags) {
            waiting_fork_ = request.id;
            return;
        }
        has_refused_fork_ = true;
        response.error = -ENOSYS;
    } else {
        const auto target = static_cast<pid_t>(request.data.args[0]);
        const pid_t its_group = target > 0 ? ::getpgid(target) : target == 0 ? group : -target;
        if (its_group == group) {
            response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
        } else {
            response.error = its_group < 0 ? -ESRCH : -EPERM;
        }
    }
    ::ioctl(fd(), SECCOMP_IOCTL_NOTIF_SEND, &response);
}

void Supervisor::set_server(pid_t pid) {
    server_ = pid;
    waiting_fork_.reset();
}

bool Supervisor::approve_fork() {
    seccomp_notif_resp response{.id = std::exchange(waiting_fork_, std::nullopt).value_or(0),
                                .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
    return ::ioctl(fd(), SECCOMP_IOCTL_NOTIF_SEND, &response) == 0;
}

void Supervisor::kill(pid_t target) const {
    ::syscall(SYS_kill, target, SIGKILL, 0, 0, 0, password_);
}

}  // namespace grader::sandbox
