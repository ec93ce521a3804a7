#pragma once

#include "model/submission.hpp"
#include "report/screen.hpp"

namespace grader::report {

std::string render_best_scores(const std::vector<ProblemStatus>& problems, const Screen& screen);
std::string render_submissions(const ProblemStatus& status, const Screen& screen);

}  // namespace grader::report
