// What comes of judging a class: its report, the students' pages, and their sources for detectors of copying.
#pragma once

#include "base/user_files.hpp"
#include "classwork/class_work.hpp"

namespace grader::classwork {

// Adds what judging does not know of the students, and takes out what they must not read.
void describe_class(Report& report, const ClassWork& work, const Workspace& workspace);

// Takes the same out of the result of one FILE, which is a student's too.
void hide_from_author(ProblemReport& report, const Problem& problem, const Program& program);

// A student without a mark keeps an earlier page. Unless the run is of only some students, a note names the
// pages that stay. Returns how many are written.
std::size_t put_feedback_pages(Report& report, const Path& folder, bool is_some_students, UserFiles& files);

// As FOLDER/PROBLEM/LANGUAGE/STUDENT/FILE, with Dolos's info.csv for each language. Each problem's folder is
// replaced.
void put_source_tree(const ClassWork& work, const Languages& languages, const Path& folder, UserFiles& files);

}  // namespace grader::classwork
