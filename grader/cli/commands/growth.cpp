#include "workflow/growth/growth.hpp"
#include "cli/commands/commands.hpp"
#include "cli/search_command.hpp"
#include "report/html/pages.hpp"
#include "workspace/overrides.hpp"

namespace grader::cli {
namespace {

struct GrowthOptions : SearchOptions {
    void declare(Flags& flags) {
        declare_first(flags, "Solutions to time (default: all that are listed)", false);
        flags.text("--generator", generator, "'FILE ARGS'",
                   "Its widest range, such as {1..200000}, is the size");
        flags.seconds("--time", time, "Spend about this long on each solution (default: 10)");
        flags.number("--seed", seed, {0, INT64_MAX}, "Draw other inputs");
        declare_last(flags);
        flags.text("--html", reports.html, "FILE", "Write the report as one HTML page");
    }
};

Diagnostic what_growth_lacks(const Problem& problem) {
    if (problem.authoring.spec || !problem.authoring.stress_generators.empty()) return {};
    return {{},
            "a spec or a generator, since samples do not say how large an input can be",
            "Use --spec 'n:1..2e5; a[n]:1..1e9' or --generator 'FILE ARGS'. `grader spec` prints a spec to "
            "start from."};
}

void time_workspace(const GrowthOptions& options, std::optional<Engine>& engine, GrowthReport& report) {
    const bool has_own_inputs = !(options.generator + chosen_spec(options.spec, options.subject)).empty();
    Workspace workspace =
        open_workspace(options.subject, has_own_inputs ? workspace::Fallback::bare_problem
                                                       : workspace::Fallback::bare_without_config);
    Progress& progress = engine.emplace(workspace, options.machine).progress;
    for (Problem& problem : workspace.problems) options.override_inputs(problem, workspace.languages);
    for (Problem* problem :
         usable_problems(workspace, options.subject, "growth", has_own_inputs, progress, what_growth_lacks)) {
        workflow::SearchPlan plan =
            options.plan_for(*problem, workspace, [](const Solution& /*any*/) { return true; });
        if (plan.solutions.empty()) refuse("name a FILE to time");
        plan.budget.time = options.time.value_or(10 * second);
        // No output is checked, so these need not be built.
        problem->rules.reference.reset();
        if (!problem->rules.is_checked_while_running()) problem->rules.checkers.clear();
        if (const auto programs = build_programs(engine->pool, *problem, plan, progress, report.errors))
            measure_growth(*programs, plan, report);
        if (!report.errors.empty() || report.interrupted) return;
    }
}

Status show_growth(const GrowthOptions& options) {
    GrowthReport report;
    return run_search_command(
        options, report, [&](auto& engine) { time_workspace(options, engine, report); },
        [&] { return report::render_html(report); });
}

}  // namespace

Command growth_command() {
    return make_command("growth", "Measure how time and memory grow with the size of the input",
                        "grader growth a.cpp --spec 'n:1..2e5; a[n]:1..1e9'", show_growth);
}

}  // namespace grader::cli
