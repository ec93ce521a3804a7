#include <unistd.h>

#include "base/printable.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output.hpp"
#include "report/files/json.hpp"
#include "report/terminal/terminal.hpp"
#include "store/history.hpp"
#include "workflow/submit/submissions.hpp"
#include "workspace/discovery.hpp"

namespace grader::cli {
namespace {

struct StatusOptions {
    Subject subject;
    ReportOptions reports;
    std::int64_t source = 0;

    void declare(Flags& flags) {
        subject.declare_problems(flags);
        flags.number("--source", source, {1, INT64_MAX}, "Print the source of the submission with this id");
        reports.declare_json(flags);
    }
};

void show_source(const Workspace& workspace, std::int64_t id, const Output& output) {
    const SubmittedFiles files = store::History(workspace.root).files_of(id);
    if (files.empty()) refuse("there is no submission " + std::to_string(id));
    // A pipe or a file gets the very bytes.
    output.show(::isatty(STDOUT_FILENO) != 0
                    ? printable_lines(replace_all(files.front().second, "\r\n", "\n"))
                    : files.front().second);
}

Status show_status(const StatusOptions& options) {
    const Output output(options.reports);
    const Workspace workspace = open_for_history(options.subject);
    if (options.source > 0) {
        show_source(workspace, options.source, output);
        return Status::ok;
    }
    const std::vector<ProblemStatus> statuses = workflow::read_statuses(workspace);
    for (const ProblemStatus& status : statuses) {
        if (!options.subject.problems.empty() && !status.submissions.empty())
            output.show(report::render_submissions(status, output.screen()) + "\n");
    }
    output.show(report::render_best_scores(statuses, output.screen()));
    output.save({.json = [&] { return report::render_json(statuses); }});
    return Status::ok;
}

}  // namespace

Command status_command() {
    return make_command("status", "Show the best scores, or one problem's submissions",
                        "grader status --problem library2", show_status);
}

}  // namespace grader::cli
