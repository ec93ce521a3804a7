// The matched sources, laid out for detectors of copying: FOLDER/PROBLEM/LANGUAGE/STUDENT/FILE. JPlag takes
// a language's folder, and Dolos the info.csv in it.
#pragma once

#include "classwork/class_work.hpp"

namespace grader::classwork {

// Replaces each problem's folder. Writes nothing if one of them holds anything else than an earlier tree.
void write_source_tree(const ClassWork& work, const Languages& languages, const Path& folder,
                       Diagnostics& errors);

}  // namespace grader::classwork
