// Checks of the solutions.
#include <fmt/format.h>

#include <atomic>

#include "judge/diagnose.hpp"
#include "model/missed_scores.hpp"
#include "workflow/verify/audit.hpp"

namespace grader::workflow {

void check_expectations(Audit& audit, const ProblemReport& judged) {
    for (const SolutionResult& result : judged.results) {
        if (!result.not_judged.empty()) {
            audit.findings.warn("skipped-solution",
                                {{result.file}, result.name + " was not judged", result.not_judged},
                                "Install its language, or its expectation goes unchecked.");
        }
        if (result.total.as_expected) continue;
        Strings details = missed_scores(judged, result);
        for (std::size_t i = 0; i < result.subtasks.size() && result.compile_error.empty(); ++i) {
            const Tally& subtask = result.subtasks[i];
            if (subtask.as_expected) continue;
            const auto test = subtask.test_to_explain();
            details.push_back(
                judged.subtasks[i].name + ": " +
                name_of(test ? result.tests[*test].verdict : subtask.verdict) +
                (test ? " on test " + judged.tests[*test] + ": " + result.tests[*test].message : ""));
        }
        audit.findings.error(
            "missed-expectation",
            {{result.file},
             fmt::format("{} is {}, but is expected to be {}", result.name, name_of(result.total.verdict),
                         describe_expectation(judged.subtasks, result.expectation)),
             result.compile_error + join(details, "\n")},
            result.total.verdict == Verdict::AC ||
                    result.total.score > result.expectation.max_score.value_or(result.total.score)
                ? "Add a test that catches it (grader stress finds wrong answers, and with --slowest heavy "
                  "inputs), or change its expectation."
                : "Mend the solution or the test, or change its expectation.");
    }
}

void check_sanitizers(Audit& audit) {
    const Indexes accepted = indexes_where(audit.assignment.entrants.size(), [&](std::size_t i) {
        return audit.assignment.entrants[i].solution.expectation.accepted_everywhere() &&
               audit.prepared.solutions[i]->ready();
    });
    const auto program_of = [&](std::size_t index) -> const Program& {
        return audit.assignment.entrants[index].solution.program;
    };
    const auto build_one = [&](Worker& worker, std::size_t index, Findings& findings) {
        const Program& program = program_of(index);
        if (judge::can_be_sanitized(worker, program) && judge::build_sanitized(worker, program) == nullptr) {
            findings.note(
                "no-sanitizers",
                {{display_path(program.file)}, program.name + " could not be built with sanitizers"},
                "Install the compiler's sanitizer libraries.");
        }
    };
    audit.for_each("Building with sanitizers", accepted, build_one);

    // Only a solution's first failing test is reported, so those after any failure need not run.
    std::vector<std::atomic<std::size_t>> failed_at(audit.assignment.entrants.size());
    for (std::atomic<std::size_t>& test : failed_at) test = SIZE_MAX;
    const auto check_one = [&](Worker& worker, std::size_t run, Findings& findings) {
        const std::size_t index = accepted[run % accepted.size()];
        const std::size_t test = audit.tests[run / accepted.size()];
        const Program& program = program_of(index);
        if (test > failed_at[index]) return;
        const auto diagnosis = diagnose(worker, audit.problem.rules, program, audit.case_of(test));
        if (!diagnosis) return;
        failed_at[index] = test;
        findings.error("sanitizer",
                       {diagnosis->place.file.empty() ? Place{display_path(program.file)} : diagnosis->place,
                        fmt::format("{} fails under sanitizers on test {}: {}", program.name,
                                    audit.problem.rules.tests[test].name, diagnosis->cause),
                        diagnosis->source_line},
                       "It passes by luck, and may not elsewhere. Mend it.",
                       "sanitizer " + std::to_string(index));
    };
    const std::size_t runs = accepted.size() * audit.tests.size();
    audit.for_each("Checking with sanitizers", all_indexes(runs), check_one);
}

}  // namespace grader::workflow
