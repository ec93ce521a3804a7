#include <algorithm>

#include "base/printable.hpp"
#include "classwork/class_report.hpp"
#include "cli/commands/commands.hpp"
#include "cli/engine.hpp"
#include "cli/gates.hpp"
#include "cli/publish.hpp"
#include "cli/selection.hpp"
#include "report/files/json.hpp"
#include "workflow/fingerprint.hpp"
#include "workflow/run/shard.hpp"

namespace grader::cli {
namespace {

struct MergeOptions {
    Strings files;
    ReportOptions reports;
    ClassOptions classroom;
    Subject subject;
    MachineOptions machine;

    void declare(Flags& flags) {
        flags.operands("FILE", files, "The JSON report of every shard");
        reports.declare(flags);
        flags.group("For a class's gradebook and pages, with the flags that the shards had");
        classroom.declare(flags);
        subject.declare_problems(flags);
        subject.declare_overrides(flags);
        flags.text("--reference", subject.reference, "FILE", "The solution that makes missing answers");
        subject.declare_language(flags);
        machine.declare_sandbox(flags);
    }
};

bool has_students_of(const classwork::ClassWork& work, const ProblemReport& problem) {
    return std::ranges::equal(
        problem.results, work.students, {},
        [](const SolutionResult& result) { return printable_lines(result.student); },
        [](const classwork::Student& student) { return printable_lines(student.name); });
}

// Reads the class again, since shards hold neither sources nor the gradebook. Returns the sources' encoding.
std::string add_class(Report& report, const std::string& fingerprint, const MergeOptions& options,
                      UserFiles& files) {
    Workspace workspace = open_workspace(options.subject);
    const classwork::ClassWork work = open_class(options.classroom.files, workspace);
    const Engine sorts_tests_into_subtasks(workspace, options.machine);
    std::vector<workflow::Assignment> assignments = select_tests(workspace);
    for (workflow::Assignment& one : assignments)
        one.entrants = class_entrants(work, one.problem, options.subject, options.classroom.files);
    if (run_fingerprint(assignments, workspace.languages, report.skipped_nothing) != fingerprint ||
        !std::ranges::all_of(report.problems,
                             [&](const ProblemReport& one) { return has_students_of(work, one); }))
        refuse(
            "the shards were run on other students, sources, tests or settings",
            "Give merge the same --submissions, --roster, --problem, --reference and limits as the shards.");
    if (!options.classroom.feedback.empty() && !report.skipped_nothing)
        refuse("--feedback shows every test, so the shards need --all");
    report.withheld_marks.clear();
    describe_class(report, work, workspace);
    put_sources(options.classroom, work, workspace, files);
    return workspace.languages.front().encoding;
}

Status merge_reports(const MergeOptions& options) {
    const Gates gates(options.reports);
    options.classroom.check(options.subject, options.reports, /*is_partial=*/false, /*is_shard=*/false);
    const bool has_settings = !options.subject.problems.empty() ||
                              same_settings(options.subject, "merge", {}) != same_settings({}, "merge", {});
    if (has_settings && !options.classroom.is_class())
        refuse("merge takes --problem, limits and the like only with --submissions");
    Diagnostics errors;
    std::vector<workflow::Part> parts;
    for (const std::string& file : options.files) {
        if (real_path(file) == real_path(options.reports.json) && !options.reports.json.empty())
            refuse("--json would overwrite the shard " + file);
        if (auto report = report::read_report(file, errors)) parts.push_back({file, std::move(*report)});
    }
    const auto is_of_class = [](const workflow::Part& part) { return part.report.is_class(); };
    const Output output(options.reports,
                        options.classroom.is_class() || std::ranges::any_of(parts, is_of_class));
    if (options.files.empty()) refuse("name the shards' JSON reports, as in: grader merge part-*.json");
    Report report = errors.empty() ? workflow::merge(parts) : Report{.errors = errors};
    UserFiles files;
    std::string encoding;
    if (options.classroom.is_class() && report.errors.empty())
        encoding =
            add_class(report, parts.front().report.shard.value_or(Shard{}).fingerprint, options, files);
    gates.apply(report);
    if (report.is_class()) {
        hand_back(report, options.classroom, encoding, output, std::move(files));
    } else {
        publish(report, output);
    }
    return status_of(report, false);
}

}  // namespace

Command merge_command() {
    return make_command("merge", "Join the reports of a sharded run",
                        "grader merge part-*.json --html report.html", merge_reports);
}

}  // namespace grader::cli
