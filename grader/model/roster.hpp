// A gradebook's own table, to be handed back with the marks.
#pragma once

#include <optional>

#include "base/text.hpp"
#include "model/verdict.hpp"

namespace grader {

// A name and an id, as a result has them. No two students share both.
using StudentKey = std::pair<std::string, std::string>;

struct RosterRow {
    Strings cells;
    StudentKey student;  // empty if the row is nobody's
};

struct Roster {
    Strings titles;
    std::vector<RosterRow> rows;
    char separator = ',';
    char decimal_mark = '.';
    std::vector<std::size_t> identity_columns;
    std::optional<std::size_t> grade_column;
    std::optional<std::size_t> comment_column;
    std::optional<std::size_t> status_column;  // Moodle's, which tells who has handed in
    std::optional<Points> max_grade;           // what a full score becomes in the grade column
    bool adds_columns = true;
    std::size_t first_added_column = 0;  // the total; the subtasks, lateness and notes follow it
};

}  // namespace grader
