// The cache, the sandbox, the workers and the progress line, wired together for one command.
#pragma once

#include "cli/options.hpp"
#include "model/problem.hpp"
#include "report/terminal/progress.hpp"
#include "search/pool.hpp"

namespace grader::cli {

Bytes cache_capacity();

// Of the sources that decide what the cache's records hold; cmake/SourceDigest.cmake writes its definition.
extern const char* const judging_sources_digest;

// What this machine cannot give a solution under these limits, in plain words.
Strings shortfalls(const Limits& limits, const sandbox::Isolation& isolation);

class Engine {
public:
    // Says once what is not enforced, or throws if the options or other people's programs demand it.
    // Completes the problems: sorts tests into subtasks by their conditions, and infers missing time limits.
    Engine(Workspace& workspace, const MachineOptions& options);
    ~Engine();

    report::ConsoleProgress progress;
    judge::Context context;
    search::Pool pool;
};

}  // namespace grader::cli
