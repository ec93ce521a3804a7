// The points that a teacher gives or takes beside the tests: rows of STUDENT, PROBLEM, POINTS, REASON.
#pragma once

#include "classwork/class_work.hpp"

namespace grader::classwork {

// The table is for a whole term, so rows for the other `problems` are left for another run. `everyone` also
// has those who are not being graded.
void add_adjustments(ClassWork& work, const std::vector<Student>& everyone, const Strings& problems,
                     const Workspace& workspace);

}  // namespace grader::classwork
