#pragma once

#include "model/report.hpp"

namespace grader {

// Changed scores and verdicts, clear slow-downs, and solutions that came or went. For a class, the students
// whose points have changed, and why.
std::vector<Change> changes_since(const Report& before, const Report& after);

}  // namespace grader
