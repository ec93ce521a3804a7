// Tables that a teacher types, with a row for a student and a problem.
#pragma once

#include "classwork/student.hpp"
#include "classwork/table.hpp"

namespace grader::classwork {

// The rows below the heading, without comments, and with just these columns in this order. Without a heading
// the columns have that order already.
std::vector<TableRow> rows_under(const Table& table, const Strings& titles);

// The one who has this name, label, login or id. Nothing after setting `why_not`.
std::optional<std::size_t> find_student(const std::vector<Student>& students, const std::string& name,
                                        std::string& why_not);

// In any letter case. Nothing after setting `why_not`.
std::optional<std::string> find_problem(const Strings& problems, const std::string& name,
                                        std::string& why_not);

}  // namespace grader::classwork
