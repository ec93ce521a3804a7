// A class's work, from the teacher's files to each student's programs.
#pragma once

#include "classwork/programs.hpp"
#include "model/roster.hpp"

namespace grader::classwork {

// As the user named them. All but the first may be empty.
struct ClassFiles {
    Strings exports;  // the earliest first
    std::string layout;
    std::string overrides;
    std::string roster;
    std::string grade_column;
    Strings only_students;
};

struct ClassWork {
    std::vector<Student> students;
    std::map<std::string, std::vector<HandedIn>> by_problem;  // one for each student
    std::optional<Roster> roster;
    Strings notes;
    Diagnostics errors;
};

// Zips are unpacked into `scratch`, which must outlive the result.
ClassWork read_class(const ClassFiles& files, const Workspace& workspace, const Path& scratch);

}  // namespace grader::classwork
