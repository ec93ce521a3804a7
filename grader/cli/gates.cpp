#include "cli/gates.hpp"

#include "model/standings.hpp"
#include "report/files/json.hpp"
#include "scoring/baseline.hpp"
#include "scoring/score.hpp"

namespace grader::cli {

Gates::Gates(const ReportOptions& options) {
    if (options.min_score) min_score_ = to_points(*options.min_score);
    if (options.baseline.empty()) return;
    Diagnostics errors;
    baseline_ = report::read_report(options.baseline, errors);
    if (baseline_ && baseline_->shard)
        errors.push_back({{options.baseline}, "a shard cannot be a baseline; merge the shards first"});
    refuse_if_any(errors);
}

void Gates::apply(Report& report) const {
    for (ProblemReport& problem : report.problems) {
        for (SolutionResult& result : problem.results) {
            if (!min_score_) continue;
            result.expectation.require_score(*min_score_);
            score(problem.subtasks, result, problem.rounding);
        }
    }
    if (baseline_) report.changes = changes_since(*baseline_, report);
}

Status status_of(const Report& report, bool must_judge_all) {
    if (!report.errors.empty() || report.has_judge_error() || !report.withheld_marks.empty())
        return Status::bad_input;
    bool lacks_toolchain = false;
    for (const ProblemReport& problem : report.problems) {
        for (const SolutionResult& result : problem.results) {
            if (result.absence == Absence::unclear) return Status::bad_input;
            lacks_toolchain =
                lacks_toolchain || (is_unsettled(result) && (must_judge_all || !result.student.empty()));
        }
    }
    if (lacks_toolchain || (!report.judged_anything() && !report.shard && !report.is_class()))
        return Status::machine_failure;
    return report.ok() ? Status::ok : Status::unexpected;
}

}  // namespace grader::cli
