// The reports of run, verify and status on a terminal.
#pragma once

#include "model/report.hpp"
#include "model/submission.hpp"
#include "model/verify_report.hpp"
#include "report/screen.hpp"

namespace grader::report {

// A table for each problem, then what was not as expected. The report's errors are left to the caller.
std::string render_terminal(const Report& report, const Screen& screen);

// A line for each listed test, then the tests that were not as expected or were asked for. Without
// `every_failure`, a subtask shows only the test that decides it.
std::string render_solution(const ProblemReport& problem, const SolutionResult& result, bool every_failure,
                            const Screen& screen);

// Under a scorer: the sum, and the inputs that changed most.
std::string render_objective(const ProblemReport& problem, const SolutionResult& result,
                             const Screen& screen);

// A class's scoreboard, with what could not be judged.
std::string render_standings(const Report& report, const Screen& screen);

std::string render_terminal(const VerifyReport& report, const Screen& screen);

std::string render_best_scores(const std::vector<ProblemStatus>& problems, const Screen& screen);
std::string render_submissions(const ProblemStatus& status, const Screen& screen);

}  // namespace grader::report
