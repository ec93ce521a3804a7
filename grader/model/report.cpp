#include "model/report.hpp"

#include <algorithm>

#include "model/standings.hpp"

namespace grader {
namespace {

template <typename Predicate>
bool any_result(const Report& report, const Predicate& predicate) {
    return std::any_of(report.problems.begin(), report.problems.end(), [&](const ProblemReport& problem) {
        return std::any_of(problem.results.begin(), problem.results.end(), predicate);
    });
}

}  // namespace

bool SolutionResult::cached() const {
    return std::any_of(tests.begin(), tests.end(), [](const TestResult& test) { return test.cached; });
}

bool ProblemReport::is_hidden(std::size_t test) const {
    return std::binary_search(hidden_tests.begin(), hidden_tests.end(), test);
}

std::optional<std::string> Report::first_failed_test() const {
    for (const ProblemReport& problem : problems) {
        for (const SolutionResult& result : problem.results) {
            if (!result.total.as_expected && result.total.deciding_test)
                return problem.tests[*result.total.deciding_test];
        }
    }
    return std::nullopt;
}

bool Report::is_class() const {
    return any_result(*this, [](const SolutionResult& result) { return !result.student.empty(); });
}

bool Report::lost_points() const {
    return changes && std::any_of(changes->begin(), changes->end(), [](const Change& change) {
               return change.kind == Change::Kind::lost_points;
           });
}

bool Report::has_judge_error() const {
    return any_result(*this,
                      [](const SolutionResult& result) { return result.total.verdict == Verdict::JE; });
}

bool Report::judged_anything() const {
    return any_result(*this,
                      [](const SolutionResult& result) { return result.total.verdict != Verdict::SKIP; });
}

bool Report::ok() const {
    return errors.empty() && (judged_anything() || shard || is_class()) && !lost_points() &&
           withheld_marks.empty() && !any_result(*this, [](const SolutionResult& result) {
               return !result.total.as_expected || (!result.student.empty() && is_unsettled(result));
           });
}

}  // namespace grader
