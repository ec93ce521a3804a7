// One student's program for each problem.
#pragma once

#include <map>

#include "classwork/student.hpp"
#include "model/problem.hpp"
#include "model/report.hpp"

namespace grader::classwork {

struct HandedIn {
    Program program;
    Absence absence = Absence::none;
    std::string absent;  // the same in words
    Strings assumed;
    bool is_late = false;
    std::optional<Moment> time;
    std::vector<WorkFile> files;  // all that the student wrote of it, starting with the program's own
    bool stands_alone = false;    // its file can be judged again by its path

    double late_percent = 0;
    std::string lateness;
    std::vector<Adjustment> adjustments;
};

// By problem, the teacher's choice of a file. Null stands for none.
using StatedFiles = std::map<std::string, const WorkFile*>;

struct StudentsPrograms {
    std::vector<HandedIn> programs;  // one for each problem of the workspace
    Strings passed_over;             // sources that are in no program, and what could not be opened
};

// Of several hand-ins, the latest that has a file for a problem counts. `places` hold everyone's work.
StudentsPrograms find_programs(const Student& student, const StatedFiles& stated, const Workspace& workspace,
                               const std::vector<Path>& places);

}  // namespace grader::classwork
