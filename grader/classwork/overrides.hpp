// The teacher's word on which file is for which problem: rows of STUDENT, PROBLEM, FILE.
#pragma once

#include "classwork/programs.hpp"
#include "classwork/table.hpp"

namespace grader::classwork {

// One for each student.
std::vector<StatedFiles> read_overrides(const Table& table, const std::string& file,
                                        const std::vector<Student>& students, const Strings& problems,
                                        const Languages& languages, Diagnostics& errors);

}  // namespace grader::classwork
