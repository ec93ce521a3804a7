// Which row of a roster is which student. Where the names and ids allow two readings, nobody is picked.
#pragma once

#include "classwork/roster_file.hpp"

namespace grader::classwork {

struct Enrolled {
    std::vector<Student> students;  // with the roster's names; also those who handed in nothing
    std::vector<std::optional<std::size_t>> owners;  // of each row
};

// Takes the students of each export, the earliest first. Adds rows for those whom the roster lacks.
Enrolled enrol(RosterFile& roster, const std::vector<std::vector<Student>>& exports, Strings& notes,
               Diagnostics& errors);

}  // namespace grader::classwork
