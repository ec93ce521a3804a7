#include "report/files/tables.hpp"

#include <fmt/format.h>

#include "base/csv.hpp"
#include "report/explanation.hpp"

namespace grader::report {
namespace {

std::string subtask_line(const ProblemReport& problem, const SolutionResult& result, std::size_t subtask) {
    const Tally& tally = result.subtasks[subtask];
    const bool ran = tally.tests_run > 0;
    const auto& test = tally.deciding_test;
    return csv_line(
        {problem.name, result.name, problem.subtasks[subtask].name, name_of(tally.verdict),
         decimal_text(tally.score), decimal_text(tally.max_score),
         ran ? fmt::format("{:.3f}", static_cast<double>(tally.time) / millisecond) : "",
         ran ? std::to_string(tally.memory / kib) : "",
         tally.as_expected && !explain_total_miss(problem, result) ? "true" : "false",
         test ? problem.tests[*test] : "",
         first_line(test ? result.tests[*test].message : result.compile_error + result.not_judged)});
}

std::string remark_line(const std::string& problem, const std::string& solution, const std::string& kind,
                        const std::string& message) {
    return csv_line({problem, solution, "", kind, "", "", "", "", "", "", message});
}

}  // namespace

std::string render_csv(const Report& report) {
    if (report.is_class()) return render_marks(report);
    std::string text = csv_line({"problem", "solution", "subtask", "verdict", "score", "max_score", "time_ms",
                                 "memory_kib", "as_expected", "test", "message"});
    for (const ProblemReport& problem : report.problems) {
        for (const SolutionResult& result : problem.results) {
            for (std::size_t i = 0; i < problem.subtasks.size(); ++i)
                text += subtask_line(problem, result, i);
        }
    }
    for (const Diagnostic& error : report.errors) text += remark_line("", "", "error", headline_of(error));
    for (const Change& change : report.changes.value_or(std::vector<Change>{}))
        text += remark_line(change.problem, change.solution, describe_kind(change.kind), change.message);
    for (const std::string& note : notes_of(report)) text += remark_line("", "", "note", note);
    return text;
}

}  // namespace grader::report
