#include "workflow/verify/verify.hpp"
#include "cli/actions.hpp"
#include "cli/commands/commands.hpp"
#include "cli/engine.hpp"
#include "cli/output.hpp"
#include "cli/selection.hpp"
#include "report/files/json.hpp"
#include "report/terminal/terminal.hpp"

namespace grader::cli {
namespace {

struct VerifyOptions {
    Subject subject;
    MachineOptions machine;
    ReportOptions reports;
    bool strict = false;
    bool all = false;

    void declare(Flags& flags) {
        subject.declare_problems(flags);
        flags.flag("--strict", strict, "Fail on warnings too");
        declare_all_tests(flags, all);
        subject.declare_overrides(flags);
        machine.declare(flags);
        reports.declare_json(flags);
    }
};

VerifyReport verify_selection(const VerifyOptions& options) {
    Workspace workspace = open_workspace(options.subject);
    Engine engine(workspace, options.machine);
    std::vector<workflow::Assignment> assignments = select_tests(workspace);
    for (workflow::Assignment& assignment : assignments)
        assignment.entrants = entrants_for(assignment.problem, workspace, options.subject);
    return workflow::verify(engine.pool, std::move(assignments), {.skip_nothing = options.all},
                            engine.progress);
}

Status verify_problems(const VerifyOptions& options) {
    const Output output(options.reports);
    VerifyReport report;
    Diagnostics refused;
    try {
        report = verify_selection(options);
        report.strict = options.strict;
        output.show(report::render_terminal(report, output.screen()));
    } catch (const Refusal& refusal) {
        report.broken = true;
        for (const Diagnostic& error : refusal.errors)
            report.findings.push_back({Finding::Level::error, "unreadable", error});
        show_errors(refused = refusal.errors);
    }
    for (const Finding& finding : report.findings) {
        if (finding.level == Finding::Level::note) continue;
        annotate({finding.what},
                 finding.level == Finding::Level::error ? AnnotationLevel::error : AnnotationLevel::warning);
    }
    const Renderers renderers{.json = [&] { return report::render_json(report); }};
    refused.empty() ? output.save(renderers) : output.save_refused(refused, renderers);
    return report.broken ? Status::bad_input : report.ok() ? Status::ok : Status::unexpected;
}

}  // namespace

Command verify_command() {
    return make_command("verify", "Check the problems themselves: data, subtasks, expectations, limits",
                        "grader verify --problem library2 --strict", verify_problems);
}

}  // namespace grader::cli
