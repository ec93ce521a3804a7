#include "workflow/harden/harden.hpp"

#include "cli/classroom.hpp"
#include "cli/commands/commands.hpp"
#include "cli/search_command.hpp"
#include "workflow/refusal.hpp"
#include "workflow/samples.hpp"
#include "workspace/overrides.hpp"
#include "workspace/saving.hpp"

namespace grader::cli {
namespace {

struct HardenOptions : SearchOptions {
    Strings submissions;
    std::int64_t cases = 1000;
    bool save = false;

    void declare(Flags& flags) {
        declare_first(flags, "Right solutions to mutate (default: those expected to be AC)", true);
        flags.text("--reference", subject.reference, "FILE",
                   "Makes the answers (default: the problem's, or else the first FILE)");
        flags.texts("--submissions", submissions, "DIR|ZIP", "Also try a class's programs");
        flags.seconds("--time", time, "Stop after this long (default: 120 for each problem)");
        flags.number("--cases", cases, {1, 1'000'000}, "Search this many inputs (default: 1000)");
        flags.number("--seed", seed, {0, INT64_MAX}, "Search other inputs (default: 1)");
        flags.flag("--save", save, "Add tests that the wrong programs fail");
        declare_last(flags);
    }
};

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

void require_known_format(const Problem& problem, const Subject& subject) {
    if (const Strings unread = unread_of(problem); !unread.empty()) {
        throw Refusal{{{problem.origin.spec_at, "--save needs a confirmed spec, and this one is a draft",
                        "# unread: " + join(unread, "\n# unread: ") + "\n" + how_to_confirm_draft}}};
    }
    if (can_validate(problem) || !problem.authoring.stress_generators.empty()) return;
    throw Refusal{{{problem.origin.defined_at,
                    "--save needs a spec, a generator or a validator: an input that is guessed from the "
                    "samples may not be legal",
                    how_to_confirm(subject, problem) + "\nWithout --save, harden works from the guess."}}};
}

void harden_workspace(const HardenOptions& options, std::optional<Engine>& engine, HardenReport& report) {
    auto lock = options.save ? std::optional(workspace::lock_workspace()) : std::nullopt;
    Workspace workspace = open_workspace(options.subject);
    lock.reset();
    const classwork::ClassWork class_work =
        options.submissions.empty() ? classwork::ClassWork{} : open_class({options.submissions}, workspace);
    // Mutants share their original's headers, which are therefore worth precompiling.
    workspace.has_mutated_solutions = true;
    Progress& progress = engine.emplace(workspace, options.machine).progress;

    std::map<const Problem*, workflow::HardenPlan> plans;
    for (Problem& problem : workspace.problems) {
        show_omissions(problem);
        workflow::HardenPlan& plan = plans[&problem] = {
            options.plan_for(problem, workspace,
                             [](const Solution& one) { return one.expectation.accepted_everywhere(); }),
            submissions_for(problem, workspace, class_work, progress)};
        if (options.save) {
            plan.save = [&, stated = problem](const std::vector<workflow::NewTest>& tests) {
                return workspace::save_tests(engine->pool.worker(), workspace, stated, tests);
            };
        }
        options.override_inputs(problem, workspace.languages);
    }
    const auto lacks = [&](const Problem& problem) -> Diagnostic {
        if (plans[&problem].solutions.empty())
            return {{}, R"(a right solution: name a FILE, or add "reference" to config.json)"};
        if (problem.authoring.stress_generators.empty() && !problem.authoring.spec &&
            workflow::samples_of(problem).empty())
            return {{}, R"(a generator, a spec or samples: add "spec" to config.json, or use --spec)"};
        if (options.save) require_test_folder(problem, options.subject);
        if (options.save) require_known_format(problem, options.subject);
        return {};
    };
    const bool describes_one =
        !(chosen_spec(options.spec, options.subject) + options.subject.reference).empty();
    const std::vector<Problem*> problems =
        usable_problems(workspace, options.subject, "harden", describes_one, progress, lacks);
    for (Problem* problem : problems) {
        workflow::HardenPlan& plan = plans[problem];
        plan.budget = {static_cast<std::uint64_t>(options.cases),
                       options.time ? *options.time / std::ssize(problems) : 120 * second};
        if (!problem->rules.reference) problem->rules.reference = plan.solutions.front();
        if (const auto programs = build_programs(engine->pool, *problem, plan, progress, report.errors))
            harden(*programs, plan, report);
        if (!report.errors.empty()) return;
    }
}

Status harden_tests(const HardenOptions& options) {
    HardenReport report;
    return run_search_command(options, report,
                              [&](auto& engine) { harden_workspace(options, engine, report); });
}

}  // namespace

Command harden_command() {
    return make_command("harden", "Find wrong programs that the tests let through, and add tests",
                        "grader harden --problem sum --save", harden_tests);
}

}  // namespace grader::cli
