// Holds each program's time against its deadline.
#pragma once

#include "classwork/class_work.hpp"

namespace grader::classwork {

// Work without a time gets no mark. `everyone` also has those who are not being graded.
void apply_late_policy(ClassWork& work, const std::vector<Student>& everyone, const std::string& problem,
                       const LatePolicy& policy);

}  // namespace grader::classwork
