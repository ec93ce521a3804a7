// Which row of a roster is which student.
#pragma once

#include "classwork/roster_file.hpp"
#include "classwork/student.hpp"

namespace grader::classwork {

// Gives the students the roster's names, adds those who handed in nothing, and adds rows for those whom the
// roster lacks. Returns each row's student.
std::vector<std::optional<std::size_t>> enrol(RosterFile& roster, std::vector<Student>& students,
                                              Strings& notes, Diagnostics& errors);

}  // namespace grader::classwork
