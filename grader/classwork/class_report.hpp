// Makes a class's report of the report that judging gives.
#pragma once

#include "classwork/class_work.hpp"

namespace grader::classwork {

// Adds what judging does not know of the students, and takes out what they must not read.
void describe_class(Report& report, const ClassWork& work, const Workspace& workspace);

}  // namespace grader::classwork
