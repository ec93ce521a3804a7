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
    bool pass_fail = false;

    void declare(Flags& flags) {
        flags.text("--format", format, "FORMAT",
                   "kattis, kattis-legacy, domjudge, cms, or samples for contestants");
        flags.make_required();
        flags.text("-o,--out", out, "DIR|ZIP", "The folder or .zip file to write");
        flags.make_required();
        subject.declare_problems(flags);
        flags.flag("--no-partial-credit", no_partial_credit,
                   "Promise that the checker gives all of a test's credit or none");
        flags.flag("--pass-fail", pass_fail, "Leave the subtasks out: a solution must pass every test");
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

std::vector<exporting::Package> make_packages(const ExportOptions& options, Format format,
                                              Workspace& workspace, const Languages& languages,
                                              Engine& engine) {
    // The problems are lent, since a copy of many tests would double the memory.
    std::vector<workflow::Assignment> assignments;
    for (Problem& one : workspace.problems) assignments.push_back(workflow::select(std::move(one), {}, {}));
    for (workflow::Assignment& assignment : assignments) {
        Rules& rules = assignment.problem.rules;
        workflow::complete_last_lines(rules);
        assignment.selected_tests = transformed(
            rules.tests, [&](const TestCase& test) { return is_exported(assignment.problem, test, format); });
    }
    const std::vector<workflow::Prepared> prepared =
        workflow::prepare(engine.pool, assignments, engine.progress);
    Diagnostics errors;
    for (const workflow::Prepared& one : prepared) append(errors, one.errors);
    refuse_if_any(errors);
    std::vector<exporting::Package> packages;
    for (std::size_t i = 0; i < assignments.size(); ++i) {
        Problem& problem = assignments[i].problem;
        if (options.pass_fail) exporting::make_pass_fail(problem);
        packages.push_back(exporting::make_package(
            {problem, languages, prepared[i], engine.pool.worker(), format, options.no_partial_credit}));
        for (const std::string& refusal : packages.back().refusals) {
            const std::size_t end = std::min(refusal.find('\n'), refusal.size());
            errors.push_back(
                {problem.origin.defined_at, refusal.substr(0, end), std::string(trim(refusal.substr(end)))});
        }
        workspace.problems[i] = std::move(problem);
    }
    refuse_if_any(errors);
    return packages;
}

Status export_problems(const ExportOptions& options) {
    const Output output;
    const Format format = export_format(options.format);
    Workspace workspace = open_workspace(options.subject);
    if (workspace.problems.empty()) refuse("there is no problem to export");
    for (Problem& problem : workspace.problems) {
        refuse_export_into_problem(problem, options.out);
        if (format == Format::samples) problem.rules.time_inference.reset();
    }
    const Languages languages = workspace.languages;
    append(workspace.languages, exporting::static_languages());
    Engine engine(workspace, options.machine);
    std::vector<exporting::Package> packages = make_packages(options, format, workspace, languages, engine);

    const bool is_contest = packages.size() > 1;
    const Path& scratch = engine.pool.worker().runner.clear_scratch();
    std::vector<exporting::Files> parts;
    parts.reserve(packages.size());
    for (exporting::Package& package : packages) parts.push_back(std::move(package.files));
    const exporting::Files whole =
        is_contest ? make_contest(workspace, parts, format, scratch) : std::move(parts.front());
    UserFiles files;
    exporting::put_package(whole, options.out, scratch, files);
    commit_or_refuse(files);

    if (!is_contest) warn_of_folder_name(format, options.out, packages.front().warnings);
    for (std::size_t i = 0; i < packages.size(); ++i) {
        const Problem& problem = workspace.problems[i];
        show_omissions(problem);
        for (const std::string& warning : packages[i].warnings)
            report::tell("warning: " + printable((is_contest ? problem.name + ": " : "") + warning) + "\n");
    }
    output.show(printable(fmt::format("{}: wrote {} to {}",
                                      join(transformed(workspace.problems, &Problem::name), ", "),
                                      count_of(whole.size(), "file"), options.out)) +
                "\n");
    // Whoever hands these out should see what they are.
    for (const auto& [name, entry] : whole) {
        if (format == Format::samples) output.show("  " + printable(name) + "\n");
    }
    return Status::ok;
}

}  // namespace

Command export_command() {
    return make_command("export", "Write packages for Kattis, DOMjudge or CMS, or the samples",
                        "grader export --problem library2 --format kattis --out library2.zip",
                        export_problems);
}

}  // namespace grader::cli
