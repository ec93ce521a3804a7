#include "base/renames.hpp"

#include <sys/wait.h>

#include <cstdio>

#include "base/fd.hpp"

namespace grader {
namespace {

struct RenameFailure {
    int error = 0;
    std::size_t index = 0;
};

bool rename_with(unsigned flags, const Path& from, const Path& to) {
    return ::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), flags) == 0;
}

// An exchange keeps the old file for an undoing. Some file systems take no flags, and get a second name.
bool carry_out(const Rename& rename) {
    if (rename_with(rename.replaces ? RENAME_EXCHANGE : RENAME_NOREPLACE, rename.from, rename.to))
        return true;
    if (errno != EINVAL && errno != ENOSYS) return false;
    const Path old = rename.from.native() + "-old";
    const bool is_kept = rename.replaces && ::link(rename.to.c_str(), old.c_str()) == 0;
    if (!rename_with(0, rename.from, rename.to)) return false;
    if (is_kept) rename_with(0, old, rename.from);
    return true;
}

void undo(const Rename& rename) {
    if (rename.replaces) {
        rename_with(0, rename.from, rename.to);
    } else {
        rename_with(0, rename.to, rename.from);
    }
}

RenameFailure rename_all(const std::vector<Rename>& renames, const std::function<void()>& tidy) {
    for (std::size_t i = 0; i < renames.size(); ++i) {
        if (carry_out(renames[i])) continue;
        const RenameFailure failure{errno, i};
        while (i-- > 0) undo(renames[i]);
        return failure;
    }
    tidy();
    return {};
}

RenameFailure rename_out_of_reach(const std::vector<Rename>& renames, const std::function<void()>& tidy) {
    Pipe result = make_pipe();
    const pid_t child = ::fork();
    if (child < 0) return rename_all(renames, tidy);
    if (child == 0) {
        ::setsid();
        const RenameFailure failure = rename_all(renames, tidy);
        ::_exit(::write(result.write_end.get(), &failure, sizeof failure) < 0 ? 1 : 0);
    }
    result.write_end.close();
    RenameFailure failure;
    if (::read(result.read_end.get(), &failure, sizeof failure) != sizeof failure) failure.error = EINTR;
    ::waitpid(child, nullptr, 0);
    return failure;
}

}  // namespace

void rename_together(const std::vector<Rename>& renames, const std::function<void()>& tidy) {
    const RenameFailure failure =
        renames.size() > 1 ? rename_out_of_reach(renames, tidy) : rename_all(renames, tidy);
    if (failure.error != 0)
        throw_errno("cannot write " + display_path(renames[failure.index].shown), failure.error);
}

}  // namespace grader
