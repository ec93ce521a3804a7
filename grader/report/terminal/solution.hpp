// What a terminal shows of one solution, below the table of scores.
#pragma once

#include "model/report.hpp"
#include "report/screen.hpp"

namespace grader::report {

// A line for each listed test, then the tests that were not as expected or were asked for. Without
// `every_failure`, a subtask shows only the test that decides it.
std::string render_solution(const ProblemReport& problem, const SolutionResult& result, bool every_failure,
                            const Screen& screen);

}  // namespace grader::report
