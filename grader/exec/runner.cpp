#include "exec/runner.hpp"

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include "base/text.hpp"

namespace grader::exec {
namespace {

// Output that may grow larger goes to disk.
constexpr Bytes max_output_in_memory = 256 * mib;

constexpr std::size_t max_fork_servers = 32;
constexpr std::size_t max_jvms = 8;

// Commands may share a server if this is equal.
std::string server_key(const sandbox::Command& command) {
    return pack(command.server_start) + pack(command.environment) + pack(command.limits) +
           pack(command.policy);
}

bool has_output_in_memory(const sandbox::Command& command) {
    return command.limits.file_size <= max_output_in_memory;
}

// Of two settings of one variable the later is meant, but getenv would find the earlier.
Strings last_settings(const Strings& environment) {
    std::map<std::string, std::string> by_name;
    for (const std::string& setting : environment) by_name[setting.substr(0, setting.find('='))] = setting;
    Strings settings;
    settings.reserve(by_name.size());
    for (const auto& [name, setting] : by_name) settings.push_back(setting);
    return settings;
}

}  // namespace

std::optional<Data> read_scratch_file(const Path& scratch, const Path& name) {
    const Path path = scratch / name;
    if (name.has_parent_path() && real_path(path.parent_path()) != path.parent_path()) return std::nullopt;
    Fd file = is_within(path, scratch) ? try_open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK) : Fd();
    struct stat status {};
    if (!file || ::fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    return Data::from_fd(std::move(file));
}

void copy_files(const Path& folder, const Path& scratch) {
    for (const Path& file : folder.empty() ? std::vector<Path>{} : list_files(folder)) {
        const Path copy = scratch / file.lexically_relative(folder);
        make_folders(copy.parent_path());
        Data::from_file(file).write_to(copy);
    }
}

const Path& Runner::clear_scratch() {
    if (scratch_.empty()) {
        scratch_ = cache_.new_work_path();
        make_folders(scratch_);
    } else {
        empty_folder(scratch_);
    }
    return scratch_;
}

void Runner::settle_in(sandbox::Command& command) const {
    command.scratch = scratch_;
    command.hides_mounts = concealment_.mounts_give_away();
    append(command.environment, {"HOME=" + command.scratch, "TMPDIR=" + command.scratch});
    command.environment = last_settings(command.environment);
}

std::optional<Execution> Runner::run_forked(sandbox::Command command, const Data& input) {
    const std::string program = server_key(command) + pack(command.arguments.size());
    settle_in(command);
    auto known = fork_servers_.find(program);
    if (known == fork_servers_.end()) {
        if (fork_servers_.size() == max_fork_servers) fork_servers_.clear();
        known = fork_servers_
                    .try_emplace(program, concealment_.isolation(), command.policy,
                                 concealment_.view_for(command))
                    .first;
    }
    ForkedProgram& server = known->second;
    if (!server.is_forkable() || (is_mixing_ && command.policy == sandbox::Policy::solution &&
                                  server.is_due_for_ordinary_start(command)))
        return std::nullopt;
    auto forked = server.run(command, concealment_.open_input(input, command.policy));
    if (!forked) ++failed_fork_servers_;
    if (!forked || input.size() > 0 || command.policy == sandbox::Policy::solution) return forked;
    return server.unless_repeated_by_forking(std::move(*forked), command,
                                             [&] { return run_ordinarily(command, input); });
}

std::optional<Execution> Runner::run_in_warm_jvm(sandbox::Command command, const Data& input) {
    const std::string program = server_key(command);
    settle_in(command);
    if (!jvms_.contains(program)) {
        if (jvms_.size() == max_jvms) jvms_.clear();
        jvms_.try_emplace(program, concealment_.isolation(), concealment_.view_for(command));
    }
    WarmRuntime& jvm = jvms_.at(program);
    if (!jvm.is_worthwhile() ||
        (is_mixing_ && command.policy == sandbox::Policy::solution && jvm.is_due_for_ordinary_start()))
        return std::nullopt;
    auto execution = jvm.run(command, input);
    if (!jvm.is_worthwhile()) ++failed_fork_servers_;
    return execution;
}

std::optional<Execution> Runner::compile_warm(sandbox::Command command) {
    const Admission::Ticket ticket(admission_, command.limits.memory, Concurrency::with_others);
    const std::string compiler = server_key(command) + pack(command.reach);
    settle_in(command);
    if (!compiler_ || compiler_->first != compiler)
        compiler_.emplace(compiler, WarmRuntime(concealment_.isolation(), concealment_.view_for(command)));
    return compiler_->second.run(command, {});
}

sandbox::Launcher& Runner::start(sandbox::Command command, int input, int output) {
    settle_in(command);
    const sandbox::View view = concealment_.view_for(command);
    sandbox::Launcher& launcher =
        launchers_
            .try_emplace(pack(command.policy) + pack(view), concealment_.isolation(), command.policy, view)
            .first->second;
    launcher.start(command, input, output);
    return launcher;
}

Execution Runner::run(const sandbox::Command& command, const Data& input, Concurrency concurrency) {
    const bool in_memory = has_output_in_memory(command);
    const Admission::Ticket ticket(
        admission_, command.limits.memory + (in_memory ? command.limits.file_size : 0), concurrency);
    if (command.policy == sandbox::Policy::solution) compiler_.reset();
    if (is_forking_ && in_memory && !command.server_start.empty()) {
        if (auto warm =
                command.words_of_start > 0 ? run_in_warm_jvm(command, input) : run_forked(command, input))
            return *warm;
    }
    return run_ordinarily(command, input);
}

Execution Runner::run_ordinarily(const sandbox::Command& command, const Data& input) {
    Fd output = has_output_in_memory(command) ? make_memory_file() : cache_.new_scratch_file();
    const Fd given = concealment_.open_input(input, command.policy);
    Execution execution{start(command, given.get(), output.get()).wait()};
    execution.outcome.left_input_unread = input.size() > 0 && ::lseek(given.get(), 0, SEEK_CUR) == 0;
    execution.output = Data::from_fd(std::move(output));
    if (!execution.outcome.succeeded() || execution.output.size() > 0)
        rule_out_machine_failure(command, execution);
    return execution;
}

void Runner::rule_out_machine_failure(const sandbox::Command& command, const Execution& execution) const {
    static const rlim_t inherited_file_size = [] {
        rlimit limit{};
        ::getrlimit(RLIMIT_FSIZE, &limit);
        return limit.rlim_max;
    }();
    const bool size_was_cut = inherited_file_size <= static_cast<rlim_t>(command.limits.file_size);
    if (size_was_cut && (!execution.outcome.succeeded() ||
                         static_cast<rlim_t>(execution.output.size()) == inherited_file_size)) {
        throw MachineError("files are limited to " + format_size(static_cast<Bytes>(inherited_file_size)) +
                           " here (ulimit -f), which is too little to judge with");
    }
    struct statvfs disk {};
    if (::statvfs(scratch_.c_str(), &disk) != 0) throw_errno("lost the scratch folder " + scratch_.string());
    const auto free = static_cast<Bytes>((::geteuid() == 0 ? disk.f_bfree : disk.f_bavail) * disk.f_frsize);
    // A compiler removes its partial files as it fails, and anyone can print the words.
    const bool says_so = execution.outcome.error_output.find("No space left on device") != std::string::npos;
    const bool lacks_blocks = disk.f_blocks > 0 && free < (says_so ? command.limits.scratch_size : 64 * kib);
    const bool lacks_inodes = disk.f_files > 0 && disk.f_favail < (says_so ? sandbox::max_scratch_files : 1U);
    if (lacks_blocks || lacks_inodes) {
        throw_errno("cannot work in " + cache_.work_place().string(), ENOSPC);
    }
}

}  // namespace grader::exec
