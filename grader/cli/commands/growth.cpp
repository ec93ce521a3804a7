#include "workflow/growth/growth.hpp"
#include "cli/commands/commands.hpp"
#include "cli/engine.hpp"
#include "cli/output.hpp"
#include "cli/selection.hpp"
#include "report/files/json.hpp"
#include "report/html/growth.hpp"
#include "report/terminal/growth.hpp"
#include "workspace/overrides.hpp"

namespace grader::cli {
namespace {

struct GrowthOptions {
    Subject subject;
    MachineOptions machine;
    ReportOptions reports;
    std::string spec;
    std::string generator;
    std::optional<Microseconds> time;
    std::int64_t seed = 1;

    void declare(Flags& flags) {
        flags.operands("FILE", subject.files, "Solutions to time (default: all that are listed)");
        subject.declare_problems(flags);
        flags.text("--spec", spec, "TEXT|FILE", "Describes the input, as in 'n:1..2e5; a[n]:1..1e9'");
        flags.text("--generator", generator, "'FILE ARGS'",
                   "Its widest range, such as {1..200000}, is the size");
        flags.seconds("--time", time, "Spend about this long on each solution (default: 10)");
        flags.number("--seed", seed, {0, INT64_MAX}, "Draw other inputs");
        subject.declare_overrides(flags);
        subject.declare_language(flags);
        machine.declare(flags);
        reports.declare_json(flags);
        flags.text("--html", reports.html, "FILE", "Write the report as one HTML page");
    }
};

void time_problem(Problem& problem, const Workspace& workspace, const GrowthOptions& options, Engine& engine,
                  GrowthReport& report) {
    std::vector<Program> solutions;
    for (const workflow::Entrant& entrant : entrants_for(problem, workspace, options.subject))
        solutions.push_back(entrant.solution.program);
    if (solutions.empty()) refuse("name a FILE to time");
    // No output is checked, so these need not be built.
    problem.rules.reference.reset();
    if (!problem.rules.is_checked_while_running()) problem.rules.checkers.clear();
    workflow::StressPrograms programs(engine.pool, problem, solutions, engine.progress, report.errors);
    if (options.subject.files.empty()) programs.skip_missing_toolchains(engine.progress);
    if (!report.errors.empty()) return;
    workflow::GrowthPlan plan{.seed = static_cast<std::uint64_t>(options.seed),
                              .draws_from_spec = options.generator.empty()};
    plan.time = options.time.value_or(plan.time);
    measure_growth(engine.pool, programs, plan, engine.progress, report);
}

void time_workspace(const GrowthOptions& options, GrowthReport& report) {
    const bool has_own_inputs = !(options.generator + chosen_spec(options.spec, options.subject)).empty();
    Workspace workspace =
        open_workspace(options.subject, has_own_inputs ? workspace::Fallback::bare_problem
                                                       : workspace::Fallback::bare_without_config);
    if (has_own_inputs && workspace.problems.size() > 1)
        refuse("which problem is this for? Add --problem NAME");
    Engine engine(workspace, options.machine);
    std::vector<Problem*> problems;
    Diagnostics lacking;
    for (Problem& problem : workspace.problems) {
        workspace::override_spec(problem, chosen_spec(options.spec, options.subject));
        workspace::override_generator(problem, options.generator, workspace.languages);
        if (problem.authoring.spec || !problem.authoring.stress_generators.empty()) {
            problems.push_back(&problem);
            continue;
        }
        lacking.push_back(
            {problem.origin.defined_at,
             (problem.origin.selector.empty() ? "growth" : "the problem " + problem.name) +
                 " needs a spec or a generator, since samples do not say how large an input can be",
             "Use --spec 'n:1..2e5; a[n]:1..1e9' or --generator 'FILE ARGS'. `grader spec` prints a "
             "spec to start from."});
    }
    if (problems.empty() ||
        (!lacking.empty() && !(options.subject.problems.empty() && options.subject.files.empty())))
        throw Refusal{lacking};
    for (const Diagnostic& note : lacking) engine.progress.note(note.message);
    for (Problem* problem : problems) {
        if (report.errors.empty() && !report.interrupted)
            time_problem(*problem, workspace, options, engine, report);
    }
}

Status show_growth(const GrowthOptions& options) {
    const Output output(options.reports);
    GrowthReport report;
    try {
        time_workspace(options, report);
    } catch (const Refusal& refusal) {
        report.errors = refusal.errors;
    }
    output.show(report::render_terminal(report, output.screen()));
    show_errors(report.errors);
    output.save({.json = [&] { return report::render_json(report); },
                 .html = [&] { return report::render_html(report); }});
    if (report.interrupted) return Status::interrupted;
    return !report.errors.empty() ? Status::bad_input : report.ok() ? Status::ok : Status::unexpected;
}

}  // namespace

Command growth_command() {
    return make_command("growth", "Measure how time and memory grow with the size of the input",
                        "grader growth a.cpp --spec 'n:1..2e5; a[n]:1..1e9'", show_growth);
}

}  // namespace grader::cli
