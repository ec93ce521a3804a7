// The results.json of a Gradescope autograder. The student reads it, so of a hidden test it has only the
// verdict.
#pragma once

#include "model/report.hpp"

namespace grader::report {

// If not, nothing must be written: Gradescope then says that the autograder has failed.
bool has_final_score(const Report& report);

// For a report with one result for each problem.
std::string render_gradescope(const Report& report);

}  // namespace grader::report
