// Builds each program once, through the cache.
#pragma once

#include <set>

#include "build/executable.hpp"
#include "build/precompiled.hpp"

namespace grader::build {

// What the command will ask for, which decides the shortcuts that pay.
struct Workload {
    Precompiling precompiling = Precompiling::nothing;
    bool has_many_solutions = false;
};

class Builder {
public:
    Builder(store::Cache& cache, Languages languages, std::vector<Path> hidden, Workload workload)
        : languages_(std::move(languages)),
          workload_(workload),
          this_command_(digest_of(cache.scratch().native())),
          toolchains_(cache, std::move(hidden)),
          outputs_(cache),
          precompiled_(outputs_, toolchains_, workload.precompiling) {}

    // The reference stays valid as long as the builder.
    const Executable& build(Runner& runner, const Program& program, Author author);

    // Tells of a contestant's program that is yet to be built, so that what a class shares is built first.
    void expect(const Program& program);

    // The language's smallest program.
    const Executable& build_sample(Runner& runner, const Language& language);

    // What was guessed about the sources that have been built so far.
    Strings notes();

    const Languages& languages() const { return languages_; }
    Toolchains& toolchains() { return toolchains_; }
    Precompiled& precompiled() { return precompiled_; }

private:
    Executable build_sources(Runner& runner, const Sources& sources, const Language& language, Author author);
    // The folder of its classes; empty if they cannot be built.
    Path build_warm_jvm(Runner& runner, const Compilation& user);
    BuildOutput compile_or_reuse(Runner& runner, Compilation job, Author author);

    Languages languages_;
    Workload workload_;
    Digest this_command_;
    std::mutex mutex_;
    std::set<std::string> notes_;
    Toolchains toolchains_;
    OutputCache outputs_;
    Precompiled precompiled_;
    OncePerKey<Digest, Executable> executables_;
    OncePerKey<Digest, BuildOutput> made_;
};

}  // namespace grader::build
