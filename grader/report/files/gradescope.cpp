#include "report/files/gradescope.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/standings.hpp"
#include "report/crash.hpp"
#include "report/evidence.hpp"
#include "report/files/json_values.hpp"
#include "report/score_table.hpp"

namespace grader::report {
namespace {

using json_values::Json;

Json gradescope_test(const std::string& name, bool has_passed, const std::string& output) {
    return {{"name", printable(name)},
            {"status", has_passed ? "passed" : "failed"},
            {"output", printable_lines(clip(output, 10'000))},
            {"visibility", "visible"}};
}

std::string explain_to_student(const TestResult& test) {
    std::string text = meaning_of(test.verdict) + "\n";
    if (test.verdict == Verdict::AC) return text;
    text += render_block(cause_of_crash(test), 2, 1) + render_block(test.message, 2, 10);
    return test.evidence ? text + render_input(*test.evidence, {}) + render_findings(*test.evidence, {})
                         : text;
}

// The subtasks carry the points, since a test need not have any of its own.
void add_gradescope_tests(Json& tests, const ProblemReport& problem, const SolutionResult& result) {
    for (std::size_t i = 0; i < problem.subtasks.size(); ++i) {
        const Tally& tally = result.subtasks[i];
        Strings lines{meaning_of(tally.verdict)};
        if (i == 0) {
            append(lines, result.assumed);
            lines.push_back(result.compile_error + result.not_judged);
        }
        const std::string name =
            problem.name + (problem.subtasks.size() > 1 ? "/" + problem.subtasks[i].name : "");
        Json& own =
            tests.emplace_back(gradescope_test(name, tally.verdict == Verdict::AC, join(lines, "\n")));
        own["score"] = json_values::points(tally.score);
        own["max_score"] = json_values::points(tally.max_score);
    }
    std::size_t hidden = 0;
    for (std::size_t i = 0; i < result.tests.size(); ++i) {
        const TestResult& test = result.tests[i];
        hidden += problem.is_hidden(i) ? 1U : 0U;
        if (test.verdict == Verdict::SKIP) continue;
        const std::string name =
            problem.is_hidden(i) ? fmt::format("hidden test {}", hidden) : "test " + problem.tests[i];
        tests.push_back(
            gradescope_test(problem.name + ": " + name, test.verdict == Verdict::AC,
                            problem.is_hidden(i) ? meaning_of(test.verdict) : explain_to_student(test)));
    }
}

}  // namespace

bool has_final_score(const Report& report) {
    const auto is_final = [](const SolutionResult& result) {
        return !is_unsettled(result) && result.absence != Absence::no_submission &&
               (result.total.complete || result.absence != Absence::none);
    };
    return report.errors.empty() && report.withheld_marks.empty() && !report.problems.empty() &&
           std::ranges::all_of(report.problems, [&](const ProblemReport& problem) {
               return std::ranges::all_of(problem.results, is_final);
           });
}

std::string render_gradescope(const Report& report) {
    Json tests = Json::array();
    Points score = 0;
    for (const ProblemReport& problem : report.problems) {
        for (const SolutionResult& result : problem.results) {
            score += result.total.score;
            add_gradescope_tests(tests, problem, result);
        }
    }
    return json_values::dump({{"score", json_values::points(score)},
                              {"test_output_format", "text"},
                              {"test_name_format", "text"},
                              {"stdout_visibility", "hidden"},
                              {"tests", tests}});
}

}  // namespace grader::report
