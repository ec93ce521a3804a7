// The teacher's word on which file is for which problem: rows of STUDENT, PROBLEM, FILE.
#pragma once

#include "classwork/programs.hpp"
#include "classwork/table.hpp"

namespace grader::classwork {

// One for each student.
std::vector<StatedFiles> read_overrides(const Table& table, const std::string& file,
                                        const std::vector<Student>& students, const Strings& problems,
                                        const Languages& languages, Diagnostics& errors);

// The one who has this name, label or id. Nothing after setting `why_not`.
std::optional<std::size_t> find_student(const std::vector<Student>& students, const std::string& name,
                                        std::string& why_not);

}  // namespace grader::classwork
