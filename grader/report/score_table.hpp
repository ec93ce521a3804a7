// The table of solutions by subtasks, as cells that any format can lay out.
#pragma once

#include "model/report.hpp"
#include "report/screen.hpp"

namespace grader::report {

// The first row is the heading.
std::vector<Row> score_table(const ProblemReport& problem);

// For a class: students by problems and subtasks, ranked. The first row is the heading.
std::vector<Row> scoreboard(const Report& report);

// In words that a beginner knows.
std::string meaning_of(Verdict verdict);

// In one line, why a solution could not be judged on its merits. Empty if it was.
std::string trouble_with(const SolutionResult& result);

// "1 s, 256 MiB, 22 tests"
std::string describe_limits(const ProblemReport& problem);

// What is asked of one subtask: "AC", "WA or RE", "at least 40 points".
std::string expected_in(const SolutionResult& result, std::size_t subtask);

std::string summary_line(const Report& report);

}  // namespace grader::report
