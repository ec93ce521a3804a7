// What a run does about the marks that there already are: in the roster, and in the file that it replaces.
#pragma once

#include "model/report.hpp"

namespace grader::classwork {

struct MarksFiles {
    std::string roster;   // may be empty
    std::string earlier;  // marks that the grader wrote and is about to replace; empty if there are none
    bool is_some_students = false;
    std::string encoding;  // of `earlier`, if a spreadsheet has saved it in another than UTF-8
};

// Makes room in the roster for the scores, and keeps the earlier marks of all who get none now. Notes each
// mark that goes down, and withholds one that would for lack of an earlier export. Returns why the marks
// cannot be written.
Diagnostics keep_earlier_marks(Report& report, const MarksFiles& files);

// Afterwards, for a student who gets no mark in this run.
bool has_earlier_mark(const Report& report, const StudentKey& student);

}  // namespace grader::classwork
