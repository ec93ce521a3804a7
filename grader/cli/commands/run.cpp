
#include "workflow/run/run.hpp"

#include <algorithm>

#include "classwork/class_report.hpp"
#include "cli/classroom.hpp"
#include "cli/commands/commands.hpp"
#include "cli/engine.hpp"
#include "cli/gates.hpp"
#include "cli/publish.hpp"
#include "cli/selection.hpp"
#include "cli/watch.hpp"
#include "workflow/fingerprint.hpp"
#include "workflow/run/shard.hpp"

namespace grader::cli {
namespace {

struct RunOptions {
    Subject subject;
    TestFilter filter;
    MachineOptions machine;
    ReportOptions reports;
    bool all = false;
    bool verbose = false;
    bool watch = false;
    ClassOptions classroom;
    std::string shard;

    void declare(Flags& flags) {
        flags.operands("FILE", subject.files, "Solutions to judge (default: those listed in config.json)");
        flags.group("What to judge and show");
        subject.declare_problems(flags);
        filter.declare(flags);
        declare_all_tests(flags, all);
        flags.flag("-v,--verbose", verbose, "A line for every test, with its credit and message");
        subject.declare_debug(flags);
        flags.flag("--watch", watch, "Judge again on each save, the last failure first");
        flags.group("Limits, checking and languages");
        subject.declare_overrides(flags);
        flags.text("--reference", subject.reference, "FILE", "The solution that makes missing answers");
        subject.declare_language(flags);
        flags.group("Reports");
        reports.declare(flags);
        flags.group("Grading a class");
        classroom.declare(flags);
        flags.text("--gradescope", reports.gradescope, "FILE",
                   "Write one student's results for Gradescope, without hidden tests' data");
        flags.group("The machine");
        machine.declare(flags);
        flags.text("--shard", shard, "I/N", "Do only part I of N, for grader merge to join");
    }
};

// Problems without a solution to judge are passed over with a note.
std::vector<workflow::Assignment> assign(const Workspace& workspace, const RunOptions& options,
                                         const std::optional<classwork::ClassWork>& work, Strings& notes) {
    std::vector<workflow::Assignment> assignments = select_tests(workspace, options.filter);
    Diagnostics idle;
    for (workflow::Assignment& assignment : assignments) {
        const Problem& problem = assignment.problem;
        assignment.entrants = work ? class_entrants(*work, problem, options.subject, options.classroom.files)
                                   : entrants_for(problem, workspace, options.subject);
        if (assignment.entrants.empty())
            idle.push_back({problem.origin.defined_at,
                            "the problem " + problem.name + " lists no solutions; name a FILE to judge"});
    }
    if (idle.size() == assignments.size()) throw Refusal{idle};
    for (const Diagnostic& note : idle) notes.push_back(note.message);
    std::erase_if(assignments,
                  [](const workflow::Assignment& assignment) { return assignment.entrants.empty(); });
    return assignments;
}

// A student's program must not reach the hidden tests. Gradescope has deadlines and adjustments of its own.
void prepare_for_gradescope(Workspace& workspace) {
    workspace.has_others_programs = true;
    workspace.adjustments.clear();
    workspace.late.reset();
    for (Problem& problem : workspace.problems) problem.late.reset();
}

// The engine is the caller's, so that results are shown before its background work is waited for.
Report judge_selection(const RunOptions& options, std::optional<Engine>& slot, UserFiles& files) {
    std::optional<Shard> shard = parse_shard(options.shard);
    Workspace workspace = open_workspace(options.subject);
    const bool is_for_gradescope = !options.reports.gradescope.empty();
    if (is_for_gradescope) prepare_for_gradescope(workspace);
    std::optional<classwork::ClassWork> work;
    if (options.classroom.is_class()) work = open_class(options.classroom.files, workspace);
    Engine& engine = slot.emplace(workspace, options.machine);
    Strings notes;
    std::vector<workflow::Assignment> assignments = assign(workspace, options, work, notes);
    const auto has_several = [](const workflow::Assignment& one) { return one.entrants.size() > 1; };
    if (is_for_gradescope &&
        ((!work && options.subject.files.empty()) || std::ranges::any_of(assignments, has_several)))
        refuse("--gradescope is for one student: name one FILE for each problem, or one --student");
    if (shard) {
        shard->fingerprint = run_fingerprint(assignments, workspace.languages, options.all);
        keep_shard(assignments, *shard);
    }
    const bool is_for_students = is_for_gradescope || !options.classroom.feedback.empty();
    // A failed hidden test must not keep a student from seeing the visible ones, nor skew their failure
    // rates.
    const bool skip_nothing =
        options.all || is_for_students || (work && !options.reports.html.empty() && !shard);
    const auto prepared = workflow::prepare(engine.pool, assignments, engine.progress);
    Report report =
        workflow::judge_all(engine.pool, assignments, prepared,
                            {.skip_nothing = skip_nothing,
                             .explain_crash = true,
                             .shows_samples = !options.classroom.is_class() && !shard,
                             .lists_every_test = options.verbose,
                             .shows_passes = options.filter.names_one_test(),
                             .explains_visible_crashes = is_for_students || (work && shard && options.all)},
                            engine.progress);
    append(report.notes, notes);
    report.shard = shard;
    if (work) {
        describe_class(report, *work, workspace);
        put_sources(options.classroom, *work, workspace, files);
    }
    for (const workflow::Assignment& assignment : assignments) {
        for (ProblemReport& judged : report.problems) {
            if (is_for_gradescope && !work && judged.name == assignment.problem.name)
                classwork::hide_from_author(judged, assignment.problem,
                                            assignment.entrants.front().solution.program);
        }
    }
    if (shard) workflow::withhold_uncertain_misses(report);
    return report;
}

Report run_once(const RunOptions& options, const Output& output, const Gates& gates, bool only_failure) {
    std::optional<Engine> engine;
    Report report;
    UserFiles files;
    try {
        report = judge_selection(options, engine, files);
        if (!only_failure) gates.apply(report);
    } catch (const Refusal& refusal) {
        report.errors = refusal.errors;
    }
    if (engine && report.is_class() && !only_failure) {
        const Languages& languages = engine->pool.worker().context.builder.languages();
        hand_back(report, options.classroom, languages.front().encoding, output, std::move(files));
    } else if (!only_failure || sole_failure(report)) {
        publish(report, output);
    }
    return report;
}

Status run_solutions(const RunOptions& options) {
    const Output output(options.reports, options.classroom.is_class());
    if (!options.shard.empty() && (options.reports.min_score || !options.reports.baseline.empty()))
        refuse("a shard has no scores yet; give --baseline and --min-score to grader merge");
    const Gates gates(options.reports);
    if (options.subject.debug && (options.classroom.is_class() || !options.shard.empty()))
        refuse("--debug loosens the limits, so it goes with neither --submissions nor --shard");
    const bool is_partial = !options.shard.empty() || !options.filter.tests.empty() ||
                            !options.filter.subtasks.empty() || options.watch;
    if (!options.reports.gradescope.empty() && (is_partial || options.subject.debug))
        refuse(
            "--gradescope gives a final score, so it does not go with --subtask, --test, --shard, --watch or "
            "--debug");
    options.classroom.check(options.subject, options.reports, is_partial, !options.shard.empty());
    if (options.watch)
        watch(options.subject, output, [&](const std::string& only_test) {
            RunOptions narrowed = options;
            if (!only_test.empty()) narrowed.filter.tests = {only_test};
            return run_once(narrowed, output, gates, !only_test.empty());
        });
    return status_of(run_once(options, output, gates, false), !options.subject.files.empty());
}

}  // namespace

Command run_command() {
    return make_command("run", "Judge solutions and score them by subtask",
                        "grader run --problem library2 my.cpp", run_solutions);
}

}  // namespace grader::cli
