// What the grader adds under GitHub Actions. Anywhere else these do nothing.
#pragma once

#include "report/files/github.hpp"

namespace grader::cli {

using report::AnnotationLevel;

// Makes text unfit to be a workflow command. `::stop-commands::` would not do: the runner reads standard
// output and standard error in no fixed order, and either of them may be redirected.
std::string safe_for_log(const std::string& text);

// From now on, passes all that is written to `stderr` through safe_for_log().
void guard_standard_error();

// On standard error, which the runner obeys too. The files are given from the current folder.
void annotate(const Diagnostics& diagnostics, AnnotationLevel level);

void append_step_summary(const Report& report);

}  // namespace grader::cli
