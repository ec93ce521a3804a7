#include "sandbox/filter.hpp"

#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/random.h>

#include <initializer_list>

#include "base/data.hpp"
#include "base/text.hpp"
#include "sandbox/fork_server/contract.hpp"

namespace grader::sandbox {
namespace {

constexpr std::string_view always_allowed =
    "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close close_range "
    "sendfile copy_file_range dup dup2 dup3 pipe pipe2 fsync fdatasync ftruncate fadvise64 readahead "
    "stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat "
    "getdents getdents64 getcwd chdir fchdir umask creat mkdir mkdirat rmdir unlink unlinkat "
    "rename renameat renameat2 "
    "brk munmap mremap mprotect msync mincore membarrier pkey_alloc pkey_free pkey_mprotect get_mempolicy "
    "futex futex_waitv set_robust_list set_tid_address rseq arch_prctl riscv_flush_icache "
    "sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_max "
    "sched_get_priority_min getcpu getpriority "
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait sigaltstack "
    "restart_syscall pause alarm setitimer getitimer timer_create timer_settime timer_gettime timer_delete "
    "timerfd_create timerfd_settime timerfd_gettime nanosleep clock_nanosleep "
    "clock_gettime clock_getres gettimeofday time times getrusage getrlimit setrlimit sysinfo uname "
    "poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 "
    "eventfd eventfd2 getrandom getsockname getsockopt "
    "getpid gettid getppid getpgrp getpgid getsid getuid geteuid getgid getegid getresuid getresgid "
    "getgroups capget execve wait4 waitid exit exit_group";

constexpr std::string_view allowed_for_tools =
    "fork vfork clone execveat mmap link linkat symlink symlinkat flock sendto recvfrom sendmsg recvmsg "
    "shutdown";

constexpr std::string_view signal_senders = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo";

// Landlock cannot keep these to the scratch folder. Compilers call them but do not depend on them.
constexpr std::string_view metadata_changes = "chmod fchmod fchmodat utime utimes utimensat";

constexpr std::uint32_t pretend_success = SCMP_ACT_ERRNO(0);

scmp_arg_cmp has_bits(unsigned argument, std::uint64_t mask, std::uint64_t value) {
    return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

// The kernel reads only the low half of an int argument.
scmp_arg_cmp equals(unsigned argument, std::uint64_t value) {
    return has_bits(argument, UINT32_MAX, value);
}

class Filter {
public:
    explicit Filter(std::uint32_t default_action) : context_(seccomp_init(default_action)) {
        if (context_ == nullptr) throw MachineError("cannot create a seccomp filter");
        check(seccomp_attr_set(context_, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS)));
    }
    Filter(const Filter&) = delete;
    Filter& operator=(const Filter&) = delete;
    ~Filter() { seccomp_release(context_); }

    void add(std::uint32_t action, std::string_view calls, std::initializer_list<scmp_arg_cmp> when = {}) {
        for (const std::string& name : split_words(calls)) {
            const int number = seccomp_syscall_resolve_name(name.c_str());
            if (number < 0) continue;  // not on this architecture
            check(seccomp_rule_add_array(context_, action, number, static_cast<unsigned>(when.size()),
                                         when.begin()));
        }
    }

    void allow(std::string_view calls, std::initializer_list<scmp_arg_cmp> when = {}) {
        add(SCMP_ACT_ALLOW, calls, when);
    }

    void allow_values(std::string_view call, unsigned argument, std::initializer_list<std::uint64_t> values) {
        for (const std::uint64_t value : values) allow(call, {equals(argument, value)});
    }

    std::string instructions() const {
        Fd file = make_memory_file();
        check(seccomp_export_bpf(context_, file.get()));
        // libseccomp does not report a write that `ulimit -f` cut short, but the next write does.
        write_all(file.get(), "-", "the seccomp filter");
        const Data exported = Data::from_fd(std::move(file));
        return exported.read(0, exported.size() - 1);
    }

private:
    static void check(int result) {
        if (result < 0) throw_errno("cannot build the seccomp filter", -result);
    }

    scmp_filter_ctx context_;
};

void allow_opening(Filter& filter, std::string_view call, unsigned flags) {
    // Old Landlock lets a read-only open truncate, and a file without a name hides from the disk limit.
    constexpr std::uint64_t nameless = O_TMPFILE & ~O_DIRECTORY;
    filter.allow(call, {has_bits(flags, nameless | O_TRUNC, 0)});
    filter.allow(call, {has_bits(flags, nameless | O_ACCMODE, O_WRONLY)});
    filter.allow(call, {has_bits(flags, nameless | O_ACCMODE, O_RDWR)});
}

void allow_for_confined(Filter& filter) {
    filter.allow(always_allowed);
    allow_opening(filter, "open", 1);
    allow_opening(filter, "openat", 2);
    filter.allow("openat", {has_bits(2, temporary_file_flags | O_TRUNC, temporary_file_flags)});
    filter.allow_values("ioctl", 1, {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX});
    // Not F_SETOWN, which sends signals, nor F_SETPIPE_SZ, which holds memory.
    filter.allow_values(
        "fcntl", 1,
        {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK, F_SETLKW});
    filter.allow_values("prctl", 0, {PR_SET_NAME, PR_GET_NAME, PR_GET_DUMPABLE, PR_SET_TIMERSLACK});
    filter.allow("prctl", {equals(0, PR_SET_PDEATHSIG), equals(1, SIGKILL)});
    filter.allow_values("madvise", 2,
                        {MADV_NORMAL, MADV_RANDOM, MADV_SEQUENTIAL, MADV_WILLNEED, MADV_DONTNEED, MADV_FREE,
                         MADV_DONTFORK, MADV_HUGEPAGE, MADV_NOHUGEPAGE, MADV_DONTDUMP, MADV_DODUMP});
    filter.allow("prlimit64 sched_setaffinity", {equals(0, 0)});
    // Mono sets the priority of each new thread, and aborts if it cannot.
    filter.add(pretend_success, "sched_setscheduler");
    filter.add(SCMP_ACT_ERRNO(EACCES), "socket");
    // Java makes a pair before it opens any file through java.nio. A datagram pair could send to any named
    // socket.
    constexpr std::uint64_t type_bits = 0xf;
    filter.allow("socketpair", {equals(0, AF_UNIX), has_bits(1, type_bits, SOCK_STREAM)});
    filter.allow("socketpair", {equals(0, AF_UNIX), has_bits(1, type_bits, SOCK_SEQPACKET)});
    // It could take disk beyond the limit on file size. Go's linker and the C library fall back on this
    // error.
    filter.add(SCMP_ACT_ERRNO(EOPNOTSUPP), "fallocate");
}

// The launcher lives under the same filter. What is allowed here without the password gives a program
// nothing: it can only confine itself further, and holds no descriptor for the rest to act on.
void allow_for_launcher(Filter& filter, std::uint64_t password) {
    filter.allow("recvmsg capset landlock_create_ruleset landlock_add_rule landlock_restrict_self");
    filter.allow_values("ioctl", 1,
                        {SECCOMP_IOCTL_NOTIF_RECV, SECCOMP_IOCTL_NOTIF_SEND, SECCOMP_IOCTL_NOTIF_ADDFD});
    filter.allow_values("fcntl", 1, {F_GET_SEALS});
    filter.allow("setpgid prctl", {{2, SCMP_CMP_EQ, password, 0}});
    filter.allow("fcntl seccomp", {{3, SCMP_CMP_EQ, password, 0}});
    // Landlock, or the filter for each program, keeps these inside.
    filter.allow(signal_senders);
}

std::string signals_to_itself_only() {
    Filter filter(SCMP_ACT_ALLOW);
    filter.add(SCMP_ACT_ERRNO(EPERM), signal_senders, {{0, SCMP_CMP_NE, own_pid_placeholder, 0}});
    return filter.instructions();
}

// A process that left its group would escape being counted and killed.
void keep_in_group(Filter& filter, std::uint64_t password) {
    filter.add(pretend_success, "setsid");
    filter.add(pretend_success, "setpgid", {{2, SCMP_CMP_NE, password, 0}});
}

void allow_for_solution(Filter& filter, std::uint64_t password) {
    filter.allow("clone", {{2, SCMP_CMP_EQ, password, 0}});
    // Threads only, and with one table of descriptors, where the watcher can see them all. The C library
    // falls back from clone3, whose flags a filter cannot read.
    constexpr std::uint64_t thread = CLONE_THREAD | CLONE_FILES;
    filter.allow("clone", {has_bits(0, thread, thread)});
    // Shared anonymous pages can be held without being resident.
    filter.allow("mmap", {has_bits(3, MAP_SHARED | MAP_HUGETLB, 0)});
    filter.allow("mmap", {has_bits(3, MAP_ANONYMOUS | MAP_HUGETLB, 0)});
}

}  // namespace

Filters compile_filters(Policy policy, int landlock_abi, bool forks_cases) {
    Filters filters;
    if (::getrandom(&filters.password, sizeof filters.password, 0) != sizeof filters.password)
        throw_errno("cannot get random bytes");
    // Runtimes take ENOSYS as an old kernel and find another way.
    Filter filter(policy == Policy::own ? SCMP_ACT_ALLOW : SCMP_ACT_ERRNO(ENOSYS));
    if (policy == Policy::solution) {
        allow_for_solution(filter, filters.password);
    } else {
        keep_in_group(filter, filters.password);
    }
    // The launcher starts no fork server unless its Supervisor holds each such call for approval.
    if (policy == Policy::solution && forks_cases) filter.allow("clone", {equals(0, fork_server_flags)});
    if (policy == Policy::solution) filter.allow("sendmsg", {{3, SCMP_CMP_EQ, filters.password, 0}});
    if (policy == Policy::tool) {
        filter.allow(allowed_for_tools);
        filter.add(pretend_success, metadata_changes);
    }
    if (policy != Policy::own) {
        allow_for_confined(filter);
        allow_for_launcher(filter, filters.password);
        if (landlock_abi < landlock_abi_with_scopes) filters.per_program = signals_to_itself_only();
    }
    filters.inherited = filter.instructions();
    return filters;
}

}  // namespace grader::sandbox
