// The column of a roster that gets the marks: which it is, its maximum, and how its numbers are written.
#pragma once

#include "classwork/roster_file.hpp"

namespace grader::classwork {

// `wanted` is the column's title, or empty for the one of Moodle's worksheet, if this is one.
void find_grade_column(RosterFile& file, const std::string& wanted, Diagnostics& errors);

// `above` has the rows before the heading. Where the maximum is in doubt, that is an error.
void find_scale(RosterFile& file, const std::vector<TableRow>& above, Diagnostics& errors);

// Whether the row states the columns' maximums, as Canvas's "Points Possible" does.
bool is_row_of_maximums(const Strings& cells);

// With either decimal mark. Nothing for text, or for "1,000", which may be one or a thousand.
std::optional<Points> parse_grade(std::string text);

}  // namespace grader::classwork
