#pragma once

#include "model/rules.hpp"
#include "model/submission.hpp"

namespace grader {

// The highest score of any one submission.
Points best_submission(const std::vector<Submission>& submissions);

// The sum, over these subtasks, of the highest score that any submission has for each.
Points best_per_subtask(const std::vector<Submission>& submissions, const std::vector<Subtask>& subtasks);

// The score of a solution that has each test's best answer.
Points best_per_test(const std::vector<Submission>& submissions, const Rules& rules);

}  // namespace grader
