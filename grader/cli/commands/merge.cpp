#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/gates.hpp"
#include "cli/publish.hpp"
#include "report/files/json.hpp"
#include "workflow/run/shard.hpp"

namespace grader::cli {
namespace {

struct MergeOptions {
    Strings files;
    ReportOptions reports;

    void declare(Flags& flags) {
        flags.operands("FILE", files, "The JSON report of every shard");
        reports.declare(flags);
    }
};

Status merge_reports(const MergeOptions& options) {
    const Gates gates(options.reports);
    Diagnostics errors;
    std::vector<workflow::Part> parts;
    for (const std::string& file : options.files) {
        if (real_path(file) == real_path(options.reports.json) && !options.reports.json.empty())
            refuse("--json would overwrite the shard " + file);
        if (auto report = report::read_report(file, errors)) parts.push_back({file, std::move(*report)});
    }
    const Output output(options.reports, std::ranges::any_of(parts, [](const workflow::Part& part) {
                            return part.report.is_class();
                        }));
    if (options.files.empty()) refuse("name the shards' JSON reports, as in: grader merge part-*.json");
    Report report = errors.empty() ? workflow::merge(parts) : Report{.errors = errors};
    gates.apply(report);
    if (report.is_class()) {
        hand_back(report, {}, "", output);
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
