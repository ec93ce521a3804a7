// Keeps confined programs from learning anything about answers, even their size or that they exist.
//
// Where the machine allows a mount namespace, only the system, the toolchain, the builds and its own scratch
// folder exist for a program. Elsewhere every file can be asked about by its path, so no path into the
// workspace or the cache may reach the program.
#pragma once

#include "sandbox/command.hpp"
#include "sandbox/isolation.hpp"
#include "sandbox/view.hpp"
#include "store/cache.hpp"

namespace grader::exec {

class Concealment {
public:
    // Tries what a launcher can do on this machine, and moves the cache's working folders if need be. The
    // `hidden` paths are real ones.
    Concealment(store::Cache& cache, sandbox::Isolation isolation, const std::vector<Path>& hidden);

    const sandbox::Isolation& isolation() const { return isolation_; }

    // Commands with equal views can share a launcher.
    sandbox::View view_for(const sandbox::Command& command) const;

    // Whether a program could find a hidden folder in its list of mounts, as it could a container's volume.
    bool mounts_give_away() const { return mounts_give_away_; }

    // A descriptor's link in /proc names its file, so without a namespace this opens a copy.
    Fd open_input(const Data& input, sandbox::Policy policy) const;

private:
    bool is_in_plain_view(const std::string& path) const;

    store::Cache& cache_;
    sandbox::Isolation isolation_;
    sandbox::View system_;
    bool mounts_give_away_ = false;
};

}  // namespace grader::exec
