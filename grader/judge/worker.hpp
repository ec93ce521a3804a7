// What judging needs: one Context for the whole command, and one Worker for each thread.
#pragma once

#include "build/builder.hpp"

namespace grader::judge {

using build::Executable;
using exec::Concurrency;
using exec::Execution;
using exec::Runner;
using sources::Author;

struct Settings {
    Path cache_folder;
    std::string cache_version;
    Languages languages;
    std::vector<Path> hidden;  // real paths of what confined programs must not see
    sandbox::Isolation isolation;
    Bytes memory_budget = 0;
    bool fresh = false;  // ignore what earlier commands have run
    build::Workload workload;
};

class Context {
public:
    explicit Context(const Settings& settings);

    // A cached result of running something, unless the settings ask for fresh ones.
    template <typename Value>
    std::optional<Value> recall(const Digest& key, bool* is_old = nullptr) {
        bool old = false;
        auto value = cache.find<Value>(key, &old);
        if (old && fresh_) return std::nullopt;
        if (is_old != nullptr) *is_old = old;
        return value;
    }

    store::Cache cache;
    exec::Admission admission;
    build::Builder builder;
    const exec::Concealment concealment;
    const sandbox::Isolation isolation;

private:
    bool fresh_;
};

struct Worker {
    explicit Worker(Context& shared)
        : context(shared),
          runner(shared.cache, shared.admission, shared.concealment),
          checker_runner(shared.cache, shared.admission, shared.concealment) {}

    const Executable& build(const Program& program, Author author) {
        return context.builder.build(runner, program, author);
    }

    // Each copy of a solution has a scratch folder of its own. The first has `runner`.
    Runner& runner_for_copy(std::size_t index) {
        while (further_runners.size() < index) further_runners.push_back(runner.another());
        return index == 0 ? runner : *further_runners[index - 1];
    }

    Context& context;
    Runner runner;
    std::vector<std::unique_ptr<Runner>> further_runners;
    Runner checker_runner;  // also of interactors; its scratch folder holds what a solution must not see
};

}  // namespace grader::judge
