#include "sandbox/launcher/spawn.hpp"

#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "sandbox/launcher/landlock.hpp"
#include "sandbox/launcher/supervisor.hpp"

namespace grader::sandbox {
namespace {

// Shared with the child, which runs in the launcher's memory until exec and so may not allocate.
struct Plan {
    const Command& command;
    std::vector<char*> arguments;
    std::vector<char*> environment;
    std::vector<sock_filter> filter;
    int streams[3];
    int ruleset;
    std::uint64_t password;
    const char* failed_step = nullptr;
    int error = 0;
};

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
    std::vector<char*> pointers;
    pointers.reserve(texts.size() + 1);
    for (std::string& text : texts) pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

enum class Hard { too, unchanged };

bool set_limit(int resource, std::int64_t value, Hard hard = Hard::too) {
    rlimit limit{};
    if (::getrlimit(resource, &limit) != 0) return false;
    limit.rlim_cur = std::min(static_cast<rlim_t>(value), limit.rlim_max);
    if (hard == Hard::too) limit.rlim_max = limit.rlim_cur;
    return ::setrlimit(resource, &limit) == 0;
}

// Well above the memory limit, so that filling the stack is seen as using memory and not as a crash. Not
// unlimited, because the C library also sizes the stacks of threads by it.
Bytes stack_size(Bytes memory_limit) {
    return std::min(std::max(memory_limit + 64 * mib, 4 * gib), machine_memory() / 2);
}

bool set_limits(const Command& command) {
    const Limits& limits = command.limits;
    // Where crashes are piped to a reporter, only a core limit of 1 keeps it from starting.
    return set_limit(RLIMIT_CORE, 1) && set_limit(RLIMIT_FSIZE, limits.file_size + 1) &&
           set_limit(RLIMIT_STACK, stack_size(limits.memory), Hard::unchanged) &&
           // Few for a solution, since pipes and socket pairs hold memory that no measurement shows.
           set_limit(RLIMIT_NOFILE, command.policy == Policy::solution ? 64 : 4096) &&
           // The watcher is far more exact; this holds if the launcher is killed.
           set_limit(RLIMIT_CPU, limits.cpu_time / second + 5);
}

// Root keeps only the right to pass file modes, which it needs in another user's folder. Landlock still
// decides which files it reaches.
bool drop_capabilities() {
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    __user_cap_data_struct held[2] = {};
    if (::syscall(SYS_capget, &header, held) != 0) return false;
    if (held[0].permitted == 0 && held[1].permitted == 0) return true;
    const std::uint32_t kept = held[0].permitted & (1U << CAP_DAC_OVERRIDE);
    const __user_cap_data_struct wanted[2] = {{kept, kept, 0}, {}};
    return ::syscall(SYS_capset, &header, wanted) == 0;
}

std::vector<sock_filter> instructions_in(const std::string& bytes) {
    std::vector<sock_filter> instructions(bytes.size() / sizeof(sock_filter));
    bytes.copy(reinterpret_cast<char*>(instructions.data()), bytes.size());
    return instructions;
}

void insert_own_pid(std::vector<sock_filter>& filter) {
    for (sock_filter& instruction : filter) {
        if (instruction.k == own_pid_placeholder) instruction.k = static_cast<std::uint32_t>(::getpid());
    }
}

bool load_filter(std::vector<sock_filter>& filter, std::uint64_t password) {
    const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};
    // Without the flag, older kernels slow the program down against speculation attacks on itself.
    return ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program,
                     password) == 0;
}

// Returns only on failure, with the step that failed.
const char* become_program(Plan& plan) {
    const Command& command = plan.command;
    sigset_t blocked;
    sigemptyset(&blocked);

    ::sigprocmask(SIG_SETMASK, &blocked, nullptr);
    if (::syscall(SYS_setpgid, 0, 0, plan.password) != 0 ||
        ::syscall(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL, plan.password) != 0)
        return "create a process group for";
    for (int stream = 0; stream < 3; ++stream) {
        if (::dup2(plan.streams[stream], stream) < 0) return "redirect the streams of";
    }
    if (::chdir(command.scratch.c_str()) != 0) return "enter the working folder of";
    if (!set_limits(command)) return "set the limits of";
    if (command.policy != Policy::own && !drop_capabilities()) return "drop the privileges of";
    if (plan.ruleset >= 0 && !enter_ruleset(plan.ruleset, command.hides_mounts)) return "apply Landlock to";
    insert_own_pid(plan.filter);
    if (!plan.filter.empty() && !load_filter(plan.filter, plan.password))
        return "apply the seccomp filter to";
    ::execve(plan.arguments[0], plan.arguments.data(), plan.environment.data());
    return "start";
}

// A program that met a full disk would look wrong itself, so the launcher does that writing for it.
Pipe relay_if_on_disk(int output, std::uint64_t password) {
    struct stat status {};
    if (::fcntl(output, F_GET_SEALS) == 0 || ::fstat(output, &status) != 0 || !S_ISREG(status.st_mode))
        return {};
    Pipe relay = make_pipe();
    ::syscall(SYS_fcntl, relay.read_end.get(), F_SETPIPE_SZ, mib, password);
    ::fcntl(relay.read_end.get(), F_SETFL, O_NONBLOCK);
    return relay;
}

bool is_mounted_noexec(const std::string& file) {
    struct statvfs disk {};
    return ::statvfs(file.c_str(), &disk) == 0 && (disk.f_flag & ST_NOEXEC) != 0;
}

int child_main(void* argument) {
    Plan& plan = *static_cast<Plan*>(argument);
    plan.failed_step = become_program(plan);
    plan.error = errno;
    ::_exit(127);
}

}  // namespace

void confine_launcher(const Filters& filters) {
    std::vector<sock_filter> filter = instructions_in(filters.inherited);
    if (!filter.empty() && !load_filter(filter, filters.password))
        throw_errno("cannot apply the seccomp filter");
}

Child spawn(Request& request, Streams streams) {
    auto [input, output, given_errors] = streams;
    const std::uint64_t password = request.filters.password;
    Command& command = request.command;
    Pipe relay = relay_if_on_disk(output, password);
    if (relay.write_end) output = relay.write_end.get();
    const bool uses_landlock = request.landlock_abi > 0 && command.policy != Policy::own;
    const Fd ruleset = uses_landlock ? make_ruleset(command, request.landlock_abi, input, output) : Fd();
    Pipe errors = make_pipe();
    Plan plan{command,
              pointers_to(command.arguments),
              pointers_to(command.environment),
              instructions_in(request.filters.per_program),
              {input, output, given_errors >= 0 ? given_errors : errors.write_end.get()},
              ruleset.get(),
              password};

    alignas(64) static char stack[64 * kib];
    const Microseconds started_at = now();
    const pid_t pid =
        ::clone(child_main, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD, &plan, password);
    if (pid < 0) throw_errno("cannot start " + command.arguments[0]);
    if (plan.failed_step != nullptr) {
        ::waitpid(pid, nullptr, 0);
        const std::string& program = command.arguments[0];
        const char* hint = is_mounted_noexec(program) ? " on a file system that is mounted noexec" : "";
        throw_errno(std::string("cannot ") + plan.failed_step + " " + program + hint, plan.error);
    }
    ::fcntl(errors.read_end.get(), F_SETFL, O_NONBLOCK);
    return {pid, std::move(errors.read_end), std::move(relay.read_end), started_at};
}

}  // namespace grader::sandbox
