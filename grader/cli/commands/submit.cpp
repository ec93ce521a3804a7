#include <ctime>

#include "base/printable.hpp"
#include "cli/commands/commands.hpp"
#include "cli/engine.hpp"
#include "cli/gates.hpp"
#include "cli/publish.hpp"
#include "cli/selection.hpp"
#include "report/files/json.hpp"
#include "report/terminal/terminal.hpp"
#include "store/history.hpp"
#include "workflow/fingerprint.hpp"
#include "workflow/run/run.hpp"
#include "workflow/submit/rejudge.hpp"
#include "workflow/submit/submissions.hpp"

namespace grader::cli {
namespace {

struct SubmitOptions {
    Subject subject;
    MachineOptions machine;
    ReportOptions reports;
    bool rejudge = false;

    void declare(Flags& flags) {
        flags.operands("FILE", subject.files, "The solution");
        subject.declare_problems(flags);
        flags.flag("--rejudge", rejudge, "Judge every recorded submission again");
        subject.declare_language(flags);
        machine.declare(flags);
        reports.declare_json(flags);
    }
};

// The problems as `grader status` will find them. An Engine changes them (it sorts tests into subtasks and
// infers limits) and so does --source-encoding, but neither may make a score outdated.
Workspace as_stated(const Workspace& opened, Subject subject) {
    if (subject.source_encoding.empty()) return opened;
    subject.source_encoding.clear();
    return open_for_history(subject);
}

Status submit(const SubmitOptions& options, const Output& output) {
    if (options.subject.files.size() != 1) refuse("name one FILE to submit, or use --rejudge");
    Workspace workspace = open_for_history(options.subject);
    if (workspace.problems.size() != 1) refuse("submit to one problem at a time");
    const Workspace stated = as_stated(workspace, options.subject);
    const Problem& problem = workspace.problems.front();
    const std::string& file = options.subject.files.front();
    const Solution* listed = workspace::listed_as(problem, file);
    const Program program = listed != nullptr && listed->program.language == answers_language
                                ? listed->program
                                : as_solution(workspace::program_from(file, options.subject.language, problem,
                                                                      workspace.languages),
                                              problem, workspace.languages);
    const SubmittedFiles files = workflow::snapshot_of(program, problem.rules, workspace.languages);
    Submission submission{
        .problem = problem.name,
        .name = absolute_path(file).filename(),
        .language = program.language,
        .submitted_at = std::time(nullptr),
        .fingerprint = workflow::scoring_fingerprint(stated.problems.front().rules, stated.languages)};

    Engine engine(workspace, options.machine);
    std::vector<workflow::Assignment> assignments = select_tests(workspace);
    assignments.front().entrants = entrants_for(problem, workspace, options.subject);
    assignments.front().entrants.front().solution = {program};
    const Report report =
        judge_all(engine.pool, assignments, prepare(engine.pool, assignments, engine.progress),
                  {.explain_crash = true}, engine.progress);
    if (files != workflow::snapshot_of(program, problem.rules, workspace.languages))
        refuse(program.name + " changed while it was being judged; submit it again");

    // On disk before anything is shown.
    if (!report.problems.empty() &&
        workflow::take_result(submission, problem.rules, report.problems[0], report.problems[0].results[0])) {
        submission.id = store::History(workspace.root).add(submission, files);
    }
    publish(report, output);
    if (submission.id == 0) {
        output.show("Not recorded, since it could not be judged.\n");
    } else {
        const ProblemStatus status = workflow::read_statuses(stated).front();
        output.show(printable("Recorded as submission " + std::to_string(submission.id) + ", with " +
                              format_points(submission.score) + " points. The best for " + problem.name +
                              " is " + format_points(status.best_score) + "/" +
                              format_points(status.max_score) +
                              (status.best_may_change ? ", counting outdated scores." : ".")) +
                    "\n");
    }
    return status_of(report, true);
}

Status rejudge(const SubmitOptions& options, const Output& output) {
    if (!options.subject.files.empty()) refuse("--rejudge takes no FILE");
    Workspace workspace = open_for_history(options.subject);
    const Workspace stated = as_stated(workspace, options.subject);
    const std::vector<ProblemStatus> statuses = workflow::read_statuses(stated);
    if (std::ranges::all_of(statuses, [](const ProblemStatus& status) { return status.submissions.empty(); }))
        refuse("there are no submissions to judge again");
    Engine engine(workspace, options.machine);
    const workflow::Rejudgement done = workflow::rejudge(engine.pool, workspace, statuses, engine.progress);
    const Report& report = done.report;
    const auto rows = transformed(done.submissions, [](const workflow::Rejudged& one) {
        return report::Row{{one.problem}, {one.submission}, {one.change}};
    });
    show_errors(report.errors);
    output.show(render_table(rows, output.screen()) + "\n" +
                report::render_best_scores(workflow::read_statuses(stated), output.screen()));
    output.save({.json = [&] { return report::render_json(report); }});
    return status_of(report, true);
}

Status submit_or_rejudge(const SubmitOptions& options) {
    const Output output(options.reports);
    return options.rejudge ? rejudge(options, output) : submit(options, output);
}

}  // namespace

Command submit_command() {
    return make_command("submit", "Judge a solution and record its score",
                        "grader submit --problem library2 my.cpp", submit_or_rejudge);
}

}  // namespace grader::cli
