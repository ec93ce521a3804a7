// Finds compilers and interpreters, and what they need to read.
#pragma once

#include "base/once.hpp"
#include "model/language.hpp"
#include "sandbox/command.hpp"
#include "store/cache.hpp"

namespace grader::build {

// Empty if there is no such executable. A name with a slash is a path.
Path search_path(const std::string& name);

struct Tool {
    std::string error;  // why it cannot be used; empty if it can
    Path executable;    // the real one, behind any shim
    Path home;          // above its bin folder
    std::string version;
    Digest identity;
};

class Toolchains {
public:
    // No confined program gets to read the `hidden` folders, even where they lie among the system's.
    Toolchains(store::Cache& cache, std::vector<Path> hidden) : cache_(cache), hidden_(std::move(hidden)) {}

    const Tool& find(const std::string& name);

    // What a program of this language, built or run by these tools, may read.
    sandbox::Reach reach(const Language& language, const std::vector<const Tool*>& tools) const;

    // The part of that which even a static program may need.
    static Strings devices() {
        return {"/dev/zero", "/dev/random", "/dev/urandom", "/sys/devices/system/cpu"};
    }

private:
    Tool locate(const std::string& name);
    sandbox::Reach find_reach(const Strings& read_paths, const std::vector<const Tool*>& tools) const;
    void add_readable(const Path& path, sandbox::Reach& reach) const;

    store::Cache& cache_;
    std::vector<Path> hidden_;
    OncePerKey<std::string, Tool> tools_;
    mutable OncePerKey<std::pair<Strings, std::vector<const Tool*>>, sandbox::Reach> reaches_;
};

}  // namespace grader::build
