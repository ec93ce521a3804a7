// From folders and zips, as platforms export them, to students.
#pragma once

#include "classwork/student.hpp"

namespace grader::classwork {

struct Exports {
    std::vector<Student> students;
    std::vector<Path> places;  // the folders in which anyone's work lies
    Strings notes;
    Diagnostics errors;
};

// The earliest export comes first. Zips are unpacked into `scratch`. The problems' names tell a student's
// folder from one that only wraps the class.
Exports read_exports(const Strings& paths, const Strings& problems, const Path& scratch);

}  // namespace grader::classwork
