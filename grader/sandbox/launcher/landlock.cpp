#include "sandbox/launcher/landlock.hpp"

#include <linux/landlock.h>
#include <sys/syscall.h>

#include "sandbox/protocol.hpp"

namespace grader::sandbox {
namespace {

// Newer than the headers of the oldest systems that build this.
constexpr std::uint64_t refer = 1ULL << 13;
constexpr std::uint64_t truncate = 1ULL << 14;
constexpr std::uint64_t scope_sockets_and_signals = 3;
struct RulesetAttributes {
    std::uint64_t files;
    std::uint64_t network;
    std::uint64_t scopes;
};

constexpr std::uint64_t read_file = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;
constexpr std::uint64_t read_folder = read_file | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t write_file = LANDLOCK_ACCESS_FS_WRITE_FILE | truncate;
constexpr std::uint64_t write_folder = read_folder | write_file | refer | LANDLOCK_ACCESS_FS_MAKE_REG |
                                       LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_SYM |
                                       LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR;

std::uint64_t known_rights(int abi) {
    return (refer - 1) | (abi >= 2 ? refer : 0) | (abi >= 3 ? truncate : 0);
}

bool add_rule(int ruleset, int fd, std::uint64_t rights) {
    const landlock_path_beneath_attr rule{rights, fd};
    return ::syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

}  // namespace

Fd make_ruleset(const Command& command, int abi, int input, int output) {
    const std::uint64_t known = known_rights(abi);
    const RulesetAttributes handled{known, 0,
                                    abi >= landlock_abi_with_scopes ? scope_sockets_and_signals : 0};
    Fd ruleset(static_cast<int>(::syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
    if (!ruleset) throw_errno("cannot create a Landlock ruleset");

    const auto allow = [&](const std::string& path, std::uint64_t rights) {
        const Fd target = try_open(path, O_PATH);
        if (!target && (errno == ENOENT || errno == EACCES || errno == ENOTDIR)) return;
        // A file refuses the rights that only a folder can have.
        if (!target || (!add_rule(ruleset.get(), target.get(), rights & known) &&
                        !add_rule(ruleset.get(), target.get(), rights & known & (read_file | write_file)))) {
            throw_errno("cannot add " + path + " to the Landlock ruleset");
        }
    };
    for (const std::string& path : command.reach.readable) allow(path, read_folder);
    allow(command.scratch, write_folder);
    allow("/dev/null", read_file | write_file);
    // For /dev/stdin and /dev/stdout. Pipes and files in memory take no rule, and need none.
    add_rule(ruleset.get(), input, read_file);
    add_rule(ruleset.get(), output, write_file & known);
    if (command.passes_errors) add_rule(ruleset.get(), STDERR_FILENO, write_file & known);
    return ruleset;
}

bool enter_ruleset(int ruleset, bool hides_mounts) {
    // Runtimes read their own entry in /proc, which did not exist when the ruleset was made. It stays open
    // until exec closes it.
    const int own_entry = ::open("/proc/self", O_PATH | O_CLOEXEC);
    if (own_entry >= 0)
        add_rule(ruleset, own_entry, hides_mounts ? LANDLOCK_ACCESS_FS_READ_DIR : read_folder);
    for (const char* name : {"maps", "smaps", "stat", "statm", "status", "cmdline", "environ", "auxv"}) {
        if (hides_mounts) add_rule(ruleset, ::openat(own_entry, name, O_PATH | O_CLOEXEC), read_file);
    }
    return ::syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
}

}  // namespace grader::sandbox
