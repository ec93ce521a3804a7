// One solution on one test. Every verdict of every command comes from evaluate().
#pragma once

#include "judge/solution_run.hpp"

namespace grader::judge {

struct EvaluationOptions {
    std::optional<Limits> limits;  // in place of the problem's
    Repeats repeats = Repeats::when_doubtful;
    // In place of check_output(), for an output that is checked after the run.
    std::function<Check(const Data& output)> check;
    // A run of this solution on this test to judge, in place of a new one. For evaluate_once().
    std::optional<SolutionRun> earlier_run;
    bool shows_pass = false;  // gather evidence even if it passes, and more of its output
};

struct Evaluation {
    TestResult result;
    SolutionRun made;
};

// If the solution fails on an input that lacks its last newline, it runs again with one, and either pass
// counts. Leaves nothing in the cache.
Evaluation evaluate(Worker& worker, const Rules& rules, const Executable& solution, const Case& test,
                    const EvaluationOptions& options = {});

// Its parts, for the cache, which keeps each run by itself.
Evaluation evaluate_once(Worker& worker, const Rules& rules, const Executable& solution, const Case& test,
                         const EvaluationOptions& options);
bool deserves_second_run(const TestResult& first, const Executable& solution, const Data& input);
bool second_run_counts(const TestResult& first, const TestResult& second, const Rules& rules);

}  // namespace grader::judge
