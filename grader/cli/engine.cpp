#include "cli/engine.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <set>

#include "base/machine.hpp"
#include "base/printable.hpp"
#include "workflow/conditions.hpp"
#include "workflow/run/time_limit.hpp"

namespace grader::cli {
namespace {

// Nothing if the variable is unset.
std::optional<Bytes> mebibytes_in(const char* variable) {
    const auto text = environment_variable(variable);
    if (!text) return std::nullopt;
    const auto number = parse_integer(*text);
    if (!number || *number < 1 || *number > INT32_MAX)
        refuse(std::string(variable) + " must be a number of MiB, not " + in_quotes(*text));
    return *number * mib;
}

Bytes memory_budget() {
    return mebibytes_in("GRADER_MEMORY_MIB").value_or(available_memory() / 10 * 9);
}

// With every test that lies outside those folders, by its own path or behind a link.
std::vector<Path> hidden_paths(const Workspace& workspace) {
    std::set<Path> folders(workspace.hidden.begin(), workspace.hidden.end());
    if (!workspace.config.empty()) folders.insert(workspace.root);
    for (const Problem& problem : workspace.problems) folders.insert(problem.origin.folder);
    std::vector<Path> hidden(folders.begin(), folders.end());
    std::map<Path, Path> real_folders;
    std::set<Path> strays;
    const auto add = [&](const Path& file) {
        if (file.empty()) return;
        const auto [folder, is_new] = real_folders.try_emplace(file.parent_path());
        if (is_new) folder->second = real_path(folder->first);
        const Path real = is_link(file) ? real_path(file) : folder->second / file.filename();
        if (std::ranges::none_of(hidden, [&](const Path& other) { return is_within(real, other); }) &&
            is_file(real))
            strays.insert(real);
    };
    for (const Problem& problem : workspace.problems) {
        for (const TestCase& test : problem.rules.tests) {
            add(test.input);
            add(test.answer);
        }
    }
    hidden.insert(hidden.end(), strays.begin(), strays.end());
    return hidden;
}

// Empty if all programs are the user's own.
std::string others_programs(const Workspace& workspace) {
    if (workspace.has_others_programs) return "other people's programs";
    for (const Problem& problem : workspace.problems) {
        if (problem.origin.is_package() || problem.rules.confines_tools)
            return "the problem " + in_quotes(problem.name) + ", which may bring other people's programs";
    }
    return "";
}

void require_confinement(const Workspace& workspace, const MachineOptions& options, const Strings& gaps) {
    if (gaps.empty()) return;
    if (options.require_sandbox) throw MachineError("--require-sandbox: " + join(gaps, "; "));
    if (const std::string what = others_programs(workspace); !what.empty() && !options.allow_unconfined) {
        throw MachineError(
            "refusing to run " + what + ": " + join(gaps, "; ") +
            ". If you trust them, or this machine holds nothing to lose, add --allow-unconfined");
    }
}

build::Workload workload_of(const Workspace& workspace) {
    using build::Precompiling;
    const bool is_class = workspace.has_others_programs && !workspace.has_named_solutions;
    return {.precompiling = cache_capacity() < gib            ? Precompiling::nothing
                            : workspace.has_mutated_solutions ? Precompiling::mutated
                            : workspace.has_named_solutions   ? Precompiling::personal
                            : is_class                        ? Precompiling::shared
                                                              : Precompiling::standard,
            .has_many_solutions = is_class};
}

judge::Settings settings_for(const Workspace& workspace, const MachineOptions& options) {
    judge::Settings settings{.cache_folder = cache_folder(),
                             .cache_version = judging_sources_digest,
                             .languages = workspace.languages,
                             .hidden = hidden_paths(workspace),
                             .isolation = sandbox::detect_isolation(),
                             .memory_budget = memory_budget(),
                             .fresh = options.fresh,
                             .workload = workload_of(workspace)};
    require_confinement(workspace, options, settings.isolation.gaps());
    return settings;
}

}  // namespace

Bytes cache_capacity() {
    return mebibytes_in("GRADER_CACHE_MAX_MIB").value_or(8 * gib);
}

Strings shortfalls(const Limits& limits, const sandbox::Isolation& isolation) {
    Strings found;
    if (isolation.seccomp && !isolation.notification) {
        found.emplace_back(
            "seccomp notification is unavailable here, as on WSL2 with mirrored networking, so a crash after "
            "asking for more memory than the machine has may be called RE and not MLE");
    }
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
      pool(context, options.jobs > 0 ? static_cast<int>(options.jobs) : usable_cores()) {
    Limits highest{.memory = 0};
    for (const Problem& problem : workspace.problems)
        highest.memory = std::max(highest.memory, problem.rules.limits.memory);
    for (const std::string& gap : context.isolation.gaps()) progress.note(gap);
    for (const std::string& shortfall : shortfalls(highest, context.isolation)) progress.note(shortfall);
    Diagnostics errors;
    for (Problem& problem : workspace.problems) {
        workflow::apply_conditions(pool, problem, progress, errors);
        workflow::infer_time_limit(pool, problem, progress, errors);
    }
    refuse_if_any(errors);
}

Engine::~Engine() {
    build::Precompiled& precompiled = context.builder.precompiled();
    if (precompiled.is_building()) progress.begin("Precompiling libraries for next time", 0);
    precompiled.wait();
    progress.end();
    try {
        context.cache.trim(cache_capacity());
    } catch (const MachineError& error) {
        progress.note(std::string("the cache was not trimmed: ") + error.what());
    }
}

}  // namespace grader::cli
