#include "workflow/run/time_limit.hpp"

#include <algorithm>
#include <cmath>

#include "workflow/run/run.hpp"

namespace grader::workflow {

void infer_time_limit(Pool& pool, Problem& problem, Progress& progress, Diagnostics& errors) {
    if (!problem.rules.time_inference) return;
    const TimeInference rule = *problem.rules.time_inference;
    std::vector<Assignment> trial{select(problem, {}, {})};
    trial[0].problem.rules.limits.time = problem.rules.tool_time_limit;
    for (const Solution& solution : problem.authoring.solutions) {
        if (solution.timed_tests.empty()) continue;
        Entrant& entrant = trial[0].entrants.emplace_back(
            Entrant{.solution = solution, .own_tests = std::vector<bool>(problem.rules.tests.size())});
        for (const std::size_t test : solution.timed_tests) entrant.own_tests[test] = true;
    }
    const Report report = judge_all(pool, trial, prepare(pool, trial, progress), {}, progress);
    append(errors, report.errors);
    if (!report.errors.empty()) return;

    std::optional<Microseconds> slowest;
    for (std::size_t i = 0; i < trial[0].entrants.size(); ++i) {
        for (const std::size_t index : trial[0].entrants[i].solution.timed_tests) {
            const TestResult& test = report.problems[0].results[i].tests[index];
            if (test.verdict != Verdict::SKIP && test.verdict != Verdict::TLE)
                slowest = std::max(slowest.value_or(0), test.time);
        }
    }
    if (!slowest) {
        errors.push_back({problem.origin.defined_at,
                          "the package states no time limit, and has no accepted solution that runs here to "
                          "infer one from; use --time-limit-ms"});
        return;
    }
    const double steps =
        std::ceil(static_cast<double>(*slowest) * rule.multiplier / static_cast<double>(rule.resolution));
    problem.rules.limits.time = std::max<Microseconds>(std::llround(steps), 1) * rule.resolution;
}

}  // namespace grader::workflow
