// What the commands stress, harden and growth share.
#pragma once

#include "cli/engine.hpp"
#include "cli/output.hpp"
#include "cli/selection.hpp"
#include "report/files/json.hpp"
#include "report/terminal/searches.hpp"
#include "workflow/searching.hpp"

namespace grader::cli {

constexpr const char* how_to_confirm_draft =
    "Make the spec say what each # unread: line does, if anything, and delete the line.";

struct SearchOptions {
    Subject subject;
    MachineOptions machine;
    ReportOptions reports;
    std::string spec;
    std::string generator;
    std::optional<Microseconds> time;
    std::int64_t seed = 1;

    // A command's own flags stand between these.
    void declare_first(Flags& flags, const std::string& help_for_files, bool can_guess);
    void declare_last(Flags& flags);

    // Applies --spec and --generator.
    void override_inputs(Problem& problem, const Languages& languages) const;

    // For the FILEs, or else the listed solutions that are `wanted`, or else the reference. It has no budget
    // yet.
    workflow::SearchPlan plan_for(const Problem& problem, const Workspace& workspace,
                                  const std::function<bool(const Solution&)>& wanted) const;
};

// The problems for which `lacks` gives no message. Another gets a note, or is refused if it was asked for or
// none is left. Several are refused if the options describe one.
std::vector<Problem*> usable_problems(Workspace& workspace, const Subject& subject,
                                      const std::string& command, bool options_describe_one,
                                      Progress& progress,
                                      const std::function<Diagnostic(const Problem&)>& lacks);

// Calls work(engine), which starts the engine and fills the report. Shows and saves the report even after a
// refusal.
template <typename Report>
Status run_search_command(const SearchOptions& options, Report& report,
                          const std::function<void(std::optional<Engine>&)>& work,
                          const Renderers::Render& html = {}) {
    const Output output(options.reports);
    std::optional<Engine> engine;  // outlives the report's use of its files
    Diagnostics refused;
    try {
        work(engine);
    } catch (const Refusal& refusal) {
        report.errors = refused = refusal.errors;
    }
    output.show(report::render_terminal(report, output.screen()));
    show_errors(report.errors);
    const Renderers renderers{.json = [&] { return report::render_json(report); }, .html = html};
    refused.empty() ? output.save(renderers) : output.save_refused(refused, renderers);
    if constexpr (requires { report.interrupted; }) {
        if (report.interrupted) return Status::interrupted;
    }
    return !report.errors.empty() ? Status::bad_input : report.ok() ? Status::ok : Status::unexpected;
}

}  // namespace grader::cli
