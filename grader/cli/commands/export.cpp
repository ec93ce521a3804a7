#include "export/export.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/printable.hpp"
#include "cli/commands/commands.hpp"
#include "cli/engine.hpp"
#include "cli/output.hpp"
#include "cli/selection.hpp"
#include "export/destination.hpp"

namespace grader::cli {
namespace {

using exporting::Format;

struct ExportOptions {
    Subject subject;
    MachineOptions machine;
    std::string format;
    std::string out;
    bool no_partial_credit = false;

    void declare(Flags& flags) {
        flags.text("--format", format, "FORMAT", "kattis, kattis-legacy, cms, or samples for contestants");
        flags.make_required();
        flags.text("-o,--out", out, "DIR|ZIP", "The folder or .zip file to write");
        flags.make_required();
        subject.declare_problems(flags);
        flags.flag("--no-partial-credit", no_partial_credit,
                   "Promise that the checker gives all of a test's credit or none");
        machine.declare(flags);
    }
};

Format export_format(const std::string& name) {
    const Strings names(std::begin(exporting::format_names), std::end(exporting::format_names));
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
        refuse(fmt::format("--format must be one of {}, not {}", join(names, ", "), in_quotes(name)));
    return static_cast<Format>(found - names.begin());
}

void refuse_export_into_problem(const Problem& problem, const std::string& out) {
    if (out.empty()) refuse("--out needs the name of a folder or a .zip file");
    const Path home = problem.origin.is_config() ? problem.origin.test_folder : problem.origin.folder;
    const bool is_beside_package = problem.origin.is_package() && real_path(out).parent_path() == home;
    if (!home.empty() && is_within(real_path(out), real_path(home)) && !is_beside_package)
        refuse("--out lies among the problem's own files, in " + display_path(home) +
               "; choose another place");
}

// Kattis takes the folder's name for the problem's.
void warn_of_folder_name(Format format, const std::string& out, Strings& warnings) {
    const std::string name = real_path(out).filename();
    if ((format == Format::kattis || format == Format::kattis_legacy) && !exporting::is_archive_name(out) &&
        glob_matches("*[!a-z0-9]*", name))
        warnings.push_back("the format wants a folder's name of a to z and 0 to 9, not " + in_quotes(name));
}

Status export_problem(const ExportOptions& options) {
    const Output output;
    const Format format = export_format(options.format);
    Workspace workspace = open_workspace(options.subject);
    if (workspace.problems.size() != 1) {
        const Strings names = transformed(workspace.problems, &Problem::name);
        refuse("a package holds one problem; give --problem with one of: " + clip(join(names, ", "), 300));
    }
    refuse_export_into_problem(workspace.problems.front(), options.out);
    if (format == Format::samples) workspace.problems.front().rules.time_inference.reset();
    const Languages languages = workspace.languages;
    append(workspace.languages, exporting::static_languages());
    Engine engine(workspace, options.machine);
    // Moved, since a copy of many tests would double the memory.
    std::vector<workflow::Assignment> assignments;
    for (Problem& one : workspace.problems) assignments.push_back(workflow::select(std::move(one), {}, {}));
    workflow::complete_last_lines(assignments.front().problem.rules);
    const Problem& problem = assignments.front().problem;
    for (std::size_t test = 0; test < problem.rules.tests.size(); ++test)
        assignments.front().selected_tests[test] = is_exported(problem, problem.rules.tests[test], format);
    const std::vector<workflow::Prepared> prepared =
        workflow::prepare(engine.pool, assignments, engine.progress);
    refuse_if_any(prepared.front().errors);

    exporting::Package package = exporting::make_package(
        {problem, languages, prepared.front(), engine.pool.worker(), format, options.no_partial_credit});
    Diagnostics errors;
    for (const std::string& refusal : package.refusals) {
        const std::size_t end = std::min(refusal.find('\n'), refusal.size());
        errors.push_back(
            {problem.origin.defined_at, refusal.substr(0, end), std::string(trim(refusal.substr(end)))});
    }
    refuse_if_any(errors);
    UserFiles files;
    exporting::put_package(package.files, options.out, engine.pool.worker().runner.clear_scratch(), files);
    commit_or_refuse(files);

    show_omissions(problem);
    warn_of_folder_name(format, options.out, package.warnings);
    for (const std::string& warning : package.warnings) report::tell("warning: " + printable(warning) + "\n");
    output.show(printable(fmt::format("{}: wrote {} to {}", problem.name,
                                      count_of(package.files.size(), "file"), options.out)) +
                "\n");
    // Whoever hands these out should see what they are.
    for (const auto& [name, entry] : package.files) {
        if (format == Format::samples) output.show("  " + printable(name) + "\n");
    }
    return Status::ok;
}

}  // namespace

Command export_command() {
    return make_command("export", "Write a package for Kattis, DOMjudge or CMS, or the samples",
                        "grader export --problem library2 --format kattis --out library2.zip",
                        export_problem);
}

}  // namespace grader::cli
