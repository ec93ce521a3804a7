#include "cli/gates.hpp"

#include <map>

#include "model/standings.hpp"
#include "report/files/json.hpp"
#include "scoring/baseline.hpp"
#include "scoring/score.hpp"
#include "workspace/best_scores.hpp"

namespace grader::cli {
namespace {

// From the baseline's solution of the same name, or else from its last.
void take_previous_scores(const Report& baseline, Report& report) {
    std::map<std::pair<std::string, std::string>, std::optional<RawScore>> scores;
    for (const ProblemReport& problem : baseline.problems) {
        for (const SolutionResult& result : problem.results) {
            for (const TestResult& test : result.tests)
                scores[{result.name, test.score_key}] = scores[{"", test.score_key}] = test.objective;
        }
    }
    for (ProblemReport& problem : report.problems) {
        for (SolutionResult& result : problem.results) {
            for (TestResult& test : result.tests) {
                const bool has_namesake = scores.contains({result.name, test.score_key});
                test.previous = scores[{has_namesake ? result.name : "", test.score_key}];
            }
        }
    }
}

}  // namespace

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
    if (!report.shard) workspace::keep_best_scores(report);
    if (!baseline_) return;
    report.changes = changes_since(*baseline_, report);
    take_previous_scores(*baseline_, report);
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
