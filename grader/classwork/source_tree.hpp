// The students' sources, laid out for detectors of copying.
#pragma once

#include "base/user_files.hpp"
#include "classwork/class_work.hpp"

namespace grader::classwork {

// As FOLDER/PROBLEM/LANGUAGE/STUDENT/FILE, with Dolos's info.csv for each language. Each problem's folder is
// replaced.
void put_source_tree(const ClassWork& work, const Languages& languages, const Path& folder, UserFiles& files);

}  // namespace grader::classwork
