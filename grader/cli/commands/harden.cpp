#include "workflow/harden/harden.hpp"

#include "base/printable.hpp"
#include "cli/classroom.hpp"
#include "cli/commands/commands.hpp"
#include "cli/engine.hpp"
#include "cli/output.hpp"
#include "cli/selection.hpp"
#include "report/files/json.hpp"
#include "report/terminal/harden.hpp"
#include "workflow/refusal.hpp"
#include "workflow/samples.hpp"
#include "workspace/overrides.hpp"
#include "workspace/saving.hpp"

namespace grader::cli {
namespace {

struct HardenOptions {
    Subject subject;
    MachineOptions machine;
    ReportOptions reports;
    std::string spec;
    Strings submissions;
    std::int64_t cases = 1000;
    std::int64_t seed = 1;
    std::optional<Microseconds> time;
    bool save = false;

    void declare(Flags& flags) {
        flags.operands("FILE", subject.files, "Right solutions to mutate (default: those expected to be AC)");
        subject.declare_problems(flags);
        flags.text("--spec", spec, "TEXT|FILE",
                   "Describes the input, as in 'n:1..100; a[n]:1..1e9' (default: guess from the samples)");
        flags.text("--reference", subject.reference, "FILE",
                   "Makes the answers (default: the problem's, or else the first FILE)");
        flags.texts("--submissions", submissions, "DIR|ZIP", "Also try a class's programs");
        flags.seconds("--time", time, "Stop after this long (default: 120 for each problem)");
        flags.number("--cases", cases, {1, 1'000'000}, "Search this many inputs (default: 1000)");
        flags.number("--seed", seed, {0, INT64_MAX}, "Search other inputs (default: 1)");
        flags.flag("--save", save, "Add tests that close the holes");
        subject.declare_overrides(flags);
        subject.declare_language(flags);
        machine.declare(flags);
        reports.declare_json(flags);
    }
};

std::vector<Program> right_solutions(const Problem& problem, const Workspace& workspace,
                                     const Subject& subject) {
    std::vector<Program> solutions;
    for (const workflow::Entrant& entrant : entrants_for(problem, workspace, subject)) {
        if (!subject.files.empty() || entrant.solution.expectation.accepted_everywhere())
            solutions.push_back(entrant.solution.program);
    }
    if (solutions.empty() && problem.rules.reference) solutions.push_back(*problem.rules.reference);
    return solutions;
}

std::vector<Program> submissions_for(const Problem& problem, const Workspace& workspace,
                                     const classwork::ClassWork& class_work, Progress& progress) {
    if (class_work.students.empty()) return {};
    std::vector<Program> programs;
    for (const classwork::HandedIn& work : class_work.by_problem.at(problem.name)) {
        const std::string reason =
            work.absent.empty()
                ? workflow::why_refused(problem, work.program, workspace.languages).value_or("")
                : work.absent;
        if (reason.empty()) {
            programs.push_back(work.program);
        } else {
            progress.note(work.program.name + " is skipped: " + reason);
        }
    }
    return programs;
}

// Empty if the problem has all that it takes.
std::string what_hardening_lacks(const Problem& problem, const workflow::HardenPlan& plan) {
    if (plan.originals.empty()) return R"(a right solution: name a FILE, or add "reference" to config.json)";
    if (problem.authoring.stress_generators.empty() && !problem.authoring.spec &&
        workflow::samples_of(problem).empty())
        return R"(a generator, a spec or samples: add "spec" to config.json, or use --spec)";
    return "";
}

void harden_workspace(const HardenOptions& options, Workspace& workspace,
                      const classwork::ClassWork& class_work, Engine& engine, HardenReport& report) {
    const std::string spec = chosen_spec(options.spec, options.subject);
    if (workspace.problems.size() > 1 && !(spec + options.subject.reference).empty())
        refuse("which problem is this for? Add --problem NAME");
    std::vector<std::pair<const Problem*, workflow::HardenPlan>> plans;
    Diagnostics lacking;
    for (Problem& problem : workspace.problems) {
        show_omissions(problem);
        const Problem stated = problem;
        workspace::override_spec(problem, spec);
        workflow::HardenPlan plan{
            .originals = right_solutions(problem, workspace, options.subject),
            .are_named = !options.subject.files.empty(),
            .submissions = submissions_for(problem, workspace, class_work, engine.progress),
            .seed = static_cast<std::uint64_t>(options.seed),
            .cases = static_cast<std::uint64_t>(options.cases)};
        if (const std::string missing = what_hardening_lacks(problem, plan); !missing.empty()) {
            lacking.push_back(
                {problem.origin.defined_at, "to be hardened, " + problem.name + " needs " + missing});
            continue;
        }
        if (options.save) {
            require_test_folder(problem, options.subject);
            if (!can_validate(problem) && problem.authoring.stress_generators.empty()) {
                throw Refusal{{{problem.origin.defined_at,
                                "--save needs a spec, a generator or a validator: an input that is guessed "
                                "from the samples may not be legal",
                                how_to_confirm(options.subject, problem) +
                                    "\nWithout --save, harden works from the guess."}}};
            }
            plan.save = [&engine, &workspace, stated](const std::vector<workflow::NewTest>& tests) {
                return workspace::save_tests(engine.pool.worker(), workspace, stated, tests);
            };
        }
        if (!problem.rules.reference) problem.rules.reference = plan.originals.front();
        plans.emplace_back(&problem, std::move(plan));
    }
    if (plans.empty() || (!lacking.empty() && !options.subject.problems.empty())) throw Refusal{lacking};
    for (const Diagnostic& note : lacking) engine.progress.note(note.message);
    for (auto& [problem, plan] : plans) {
        plan.time = options.time ? *options.time / static_cast<Microseconds>(plans.size()) : 120 * second;
        if (report.errors.empty()) workflow::harden(engine.pool, *problem, plan, engine.progress, report);
    }
}

Status harden_tests(const HardenOptions& options) {
    const Output output(options.reports);
    HardenReport report;
    std::optional<Engine> engine;  // outlives the report's use of its files
    try {
        auto lock = options.save ? std::optional(workspace::lock_workspace()) : std::nullopt;
        Workspace workspace = open_workspace(options.subject);
        lock.reset();
        const classwork::ClassWork class_work = options.submissions.empty()
                                                    ? classwork::ClassWork{}
                                                    : open_class({options.submissions}, workspace);
        // Mutants share their original's headers, which are therefore worth precompiling.
        workspace.has_named_solutions = true;
        harden_workspace(options, workspace, class_work, engine.emplace(workspace, options.machine), report);
    } catch (const Refusal& refusal) {
        report.errors = refusal.errors;
    }
    output.show(report::render_terminal(report, output.screen()));
    show_errors(report.errors);
    output.save({.json = [&] { return report::render_json(report); }});
    return !report.errors.empty() ? Status::bad_input : report.ok() ? Status::ok : Status::unexpected;
}

}  // namespace

Command harden_command() {
    return make_command("harden", "Find wrong programs that the tests let through, and add tests",
                        "grader harden --problem sum --save", harden_tests);
}

}  // namespace grader::cli
