#include "cli/engine.hpp"

#include <sys/resource.h>

#include <algorithm>

#include "base/machine.hpp"
#include "workflow/conditions.hpp"
#include "workflow/run/time_limit.hpp"

namespace grader::cli {
namespace {

judge::Settings settings_for(const Workspace& workspace, const MachineOptions& options) {
    using build::Precompiling;
    judge::Settings settings{.cache_folder = cache_folder(),
                             .cache_version = judging_sources_digest,
                             .languages = workspace.languages,
                             .hidden = workspace.hidden,
                             .isolation = sandbox::detect_isolation(),
                             .memory_budget = memory_budget(),
                             .fresh = options.fresh,
                             .precompiling = cache_capacity() < gib          ? Precompiling::nothing
                                             : workspace.has_named_solutions ? Precompiling::personal
                                                                             : Precompiling::standard};
    for (const Problem& problem : workspace.problems) settings.hidden.push_back(problem.origin.folder);
    const Strings gaps = settings.isolation.gaps();
    if (options.require_sandbox && !gaps.empty())
        throw MachineError("--require-sandbox: " + join(gaps, "; "));
    return settings;
}

}  // namespace

Strings shortfalls(const Limits& limits) {
    Strings found;
    const auto check = [&](int resource, Bytes needed, const std::string& what, const std::string& flag) {
        rlimit limit{};
        if (::getrlimit(resource, &limit) != 0 || limit.rlim_max >= static_cast<rlim_t>(needed)) return;
        found.push_back(what + " is limited to " + format_size(static_cast<Bytes>(limit.rlim_max)) +
                        " here (ulimit -H" + flag + "), so a solution within its memory limit may crash");
    };
    check(RLIMIT_STACK, limits.memory, "the stack", "s");
    check(RLIMIT_AS, 64 * gib, "the address space", "v");
    return found;
}

Engine::Engine(Workspace& workspace, const MachineOptions& options)
    : context(settings_for(workspace, options)),
      pool(context, options.jobs > 0 ? static_cast<int>(options.jobs) : usable_cores()),
      cache_capacity_(cache_capacity()) {
    Limits highest{.memory = 0};
    for (const Problem& problem : workspace.problems)
        highest.memory = std::max(highest.memory, problem.rules.limits.memory);
    for (const std::string& gap : context.isolation.gaps()) progress.note(gap);
    for (const std::string& shortfall : shortfalls(highest)) progress.note(shortfall);
    Diagnostics errors;
    for (Problem& problem : workspace.problems) {
        apply_conditions(pool, problem, progress, errors);
        infer_time_limit(pool, problem, progress, errors);
    }
    if (!errors.empty()) throw Refusal{errors};
}

Engine::~Engine() {
    build::Precompiled& precompiled = context.builder.precompiled();
    if (precompiled.is_building()) progress.begin("Precompiling libraries for next time", 0);
    precompiled.wait();
    progress.end();
    try {
        context.cache.trim(cache_capacity_);
    } catch (const MachineError& error) {
        progress.note(std::string("the cache was not trimmed: ") + error.what());
    }
}

}  // namespace grader::cli
