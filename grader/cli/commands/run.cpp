
#include "workflow/run/run.hpp"

#include <algorithm>

#include "base/printable.hpp"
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
#include "workspace/overrides.hpp"
#include "workspace/remember.hpp"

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
        subject.declare_remember(flags);
        flags.group("Heuristic contests");
        flags.text("--scorer", subject.scorer, "FILE", "Is called with INPUT OUTPUT, and prints Score = N");
        flags.text("--goal", subject.goal, "max|min", "Which scores are better (default: max)");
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

Goal goal_of(const RunOptions& options) {
    if (options.subject.scorer.empty()) {
        if (!options.subject.goal.empty()) refuse("--goal needs a --scorer");
        return Goal::none;
    }
    if (options.classroom.is_class() || options.reports.min_score || !options.reports.gradescope.empty() ||
        options.subject.remember)
        refuse(
            "--scorer gives no points, and goes with none of --submissions, --gradescope, --min-score and "
            "--remember");
    if (!contains(Strings{"", "max", "min"}, options.subject.goal))
        refuse("--goal must be max or min, not " + in_quotes(options.subject.goal));
    return options.subject.goal == "min" ? Goal::minimise : Goal::maximise;
}

// A source beside its own tests, with nothing to say about points.
bool is_contestants(const Problem& problem, const RunOptions& options) {
    return problem.origin.kind == Origin::Kind::test_folder && options.subject.problems.empty() &&
           !options.classroom.is_class() && !options.reports.min_score && options.reports.gradescope.empty();
}

// A large test without an answer is there for the time, and a brute force would not finish it.
void answer_by_brute_force(Problem& problem, const RunOptions& options, const Languages& languages) {
    constexpr Bytes small_input = 4 * kib;
    bool lacks_answer = false;
    for (const TestCase& test : problem.rules.tests) {
        if (!test.answer.empty()) continue;
        if (why_unreadable(test.input, small_input)) return;
        lacks_answer = true;
    }
    if (lacks_answer && problem.rules.needs_answers() && !problem.rules.reference)
        problem.rules.reference = workspace::brute_force_for(problem, options.subject, languages);
}

void drop_unstarted(workflow::Assignment& assignment, const RunOptions& options, Diagnostics& idle) {
    std::erase_if(assignment.entrants, [&](const workflow::Entrant& entrant) {
        const Program& program = entrant.solution.program;
        if (!is_file(program.file) || !is_blank(Data::from_file(program.file))) return false;
        const std::string message = program.name + " is empty: not started yet";
        if (!options.subject.files.empty()) refuse(message);
        idle.push_back({.message = message});
        return true;
    });
}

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
        if (is_contestants(problem, options)) drop_unstarted(assignment, options, idle);
    }
    for (const Diagnostic& note : idle) notes.push_back(note.message);
    std::erase_if(assignments,
                  [](const workflow::Assignment& assignment) { return assignment.entrants.empty(); });
    if (assignments.empty()) throw Refusal{idle};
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
    if (options.subject.remember) require_own_settings(workspace, options.subject);
    const Goal goal = goal_of(options);
    const bool is_for_gradescope = !options.reports.gradescope.empty();
    if (is_for_gradescope) prepare_for_gradescope(workspace);
    for (Problem& problem : workspace.problems) {
        if (is_contestants(problem, options) && !options.subject.remember)
            answer_by_brute_force(problem, options, workspace.languages);
    }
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
    const bool skip_nothing = options.all || goal != Goal::none || is_for_students ||
                              (work && !options.reports.html.empty() && !shard);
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
    for (ProblemReport& judged : report.problems) {
        const auto name_of_problem = [](const workflow::Assignment& one) { return one.problem.name; };
        const workflow::Assignment* assignment = find_by(assignments, name_of_problem, judged.name);
        judged.goal = goal;
        judged.is_contestants = goal != Goal::none || is_contestants(assignment->problem, options);
        if (is_for_gradescope && !work)
            classwork::hide_from_author(judged, assignment->problem,
                                        assignment->entrants.front().solution.program);
    }
    if (options.subject.remember) {
        const bool has_worked = report.errors.empty() && !report.has_judge_error();
        report.notes.push_back(has_worked ? remember(workspace.problems.front(), options.subject)
                                          : "Nothing was remembered, because of the error.");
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
