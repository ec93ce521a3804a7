#include "exec/concealment.hpp"

#include <algorithm>

#include "base/machine.hpp"
#include "base/text.hpp"
#include "sandbox/launcher.hpp"

namespace grader::exec {
namespace {

bool is_within_any(const Path& path, const auto& folders) {
    return std::ranges::any_of(folders, [&](const auto& folder) { return is_within(path, folder); });
}

sandbox::View view_of_system(const Path& stage, const std::vector<Path>& hidden) {
    sandbox::View view{.stage = stage};
    for (const char* folder : {"/usr", "/etc", "/proc", "/bin", "/sbin", "/lib", "/lib32", "/lib64"}) {
        if (!is_folder(folder)) continue;
        if (is_link(folder)) view.routes.emplace_back(folder);
        if (const Path real = real_path(folder); !is_within_any(real, view.shown)) view.shown.push_back(real);
    }
    for (const Path& path : hidden) {
        if (is_within_any(path, view.shown) && !is_within_any(path, view.covered))
            view.covered.push_back(path);
    }
    return view;
}

bool is_any_near_a_mount(const std::vector<Path>& hidden) {
    constexpr const char* table = "/proc/self/mountinfo";
    for (const std::string& line : is_file(table) ? split_lines(read_file(table)) : Strings{}) {
        const Strings fields = split(line, ' ');
        const Path mount = fields.size() > 4 ? replace_all(fields[4], "\\040", " ") : "/";
        const auto is_near = [&](const Path& path) {
            return is_within(path, mount) || is_within(mount, path);
        };
        if (mount != "/" && std::ranges::any_of(hidden, is_near)) return true;
    }
    return false;
}

// The cache's own mount comes first, since builds are then links to its entries and not copies.
std::vector<Path> neutral_folders(const Path& cache, const std::vector<Path>& hidden) {
    std::vector<Path> folders{real_path("/var/tmp"), real_path("/tmp")};
    if (const auto own = environment_variable("TMPDIR")) folders.push_back(real_path(*own));
    std::stable_partition(folders.begin(), folders.end(),
                          [&](const Path& folder) { return is_on_same_mount(folder, cache); });
    // A workspace that is / or /tmp itself has no name to give away.
    std::stable_partition(folders.begin(), folders.end(),
                          [&](const Path& folder) { return !is_within_any(folder, hidden); });
    return folders;
}

}  // namespace

Concealment::Concealment(store::Cache& cache, sandbox::Isolation isolation, const std::vector<Path>& hidden)
    : cache_(cache), isolation_(isolation), system_(view_of_system(cache.new_scratch_path(), hidden)) {
    make_folders(system_.stage);
    sandbox::try_launcher(system_, isolation_);
    if (isolation_.mount_namespace) return;
    for (const Path& folder : neutral_folders(cache.root(), hidden)) {
        if (cache.move_work_to(folder)) break;
    }
    mounts_give_away_ = is_any_near_a_mount(hidden);
}

bool Concealment::is_in_plain_view(const std::string& path) const {
    return is_within(path, cache_.builds()) ||
           (is_within_any(path, system_.shown) && !is_within_any(path, system_.covered));
}

sandbox::View Concealment::view_for(const sandbox::Command& command) const {
    if (!isolation_.mount_namespace || command.policy == sandbox::Policy::own) return {};
    sandbox::View view = system_;
    // Not the other scratch folders: a checker's holds the answer.
    append(view.shown, {cache_.builds(), command.scratch});
    for (const std::string& path : command.reach.readable) {
        if (!is_in_plain_view(path)) view.shown.push_back(path);
    }
    append(view.routes, command.reach.routes);
    return view;
}

Fd Concealment::open_input(const Data& input, sandbox::Policy policy) const {
    Fd file = input.open();
    if (isolation_.mount_namespace || policy == sandbox::Policy::own) return file;
    const int seals = ::fcntl(file.get(), F_GET_SEALS);
    if (seals > 0 && (seals & F_SEAL_WRITE) != 0) return file;  // it is in memory, and has no path
    if (input.size() == 0) return Data().open();
    const Path copy = cache_.new_work_path();
    input.write_to(copy);
    file = open_file(copy, O_RDONLY);
    ::unlink(copy.c_str());
    return file;
}

}  // namespace grader::exec
