// One solution on one test. The verdict of every judged test comes from here.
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
    bool shows_pass = false;   // gather evidence even if it passes, and more of its output
    bool shows_whole = false;  // and with it the input, the output and the answer, up to 1 MiB each
};

struct Evaluation {
    TestResult result;
    SolutionRun made;
};

// If the solution fails on an input that lacks its last newline, it runs again with one, and either pass
// counts. Leaves nothing in the cache.
Evaluation evaluate(Worker& worker, const Rules& rules, const Executable& solution, const Case& test,
                    const EvaluationOptions& options = {});

// The same for a test without an answer: SKIP, unless the solution crashes or exceeds a limit.
TestResult evaluate_without_answer(Worker& worker, const Rules& rules, const Executable& solution,
                                   const Case& test);

// The parts of evaluate(), for the cache, which keeps each run by itself.
Evaluation evaluate_once(Worker& worker, const Rules& rules, const Executable& solution, const Case& test,
                         const EvaluationOptions& options);
Evaluation retry_with_last_newline(Evaluation first, const Rules& rules, const Executable& solution,
                                   const Data& input,
                                   const std::function<Evaluation(const Data& completed)>& retry);

}  // namespace grader::judge
