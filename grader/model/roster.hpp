// A gradebook's own table, to be handed back with the marks.
#pragma once

#include <optional>

#include "base/text.hpp"
#include "model/verdict.hpp"

namespace grader {

// Why nothing was judged of a student who is only on the roster.
constexpr const char* no_submission = "no submission";

struct RosterRow {
    Strings cells;
    std::string student;  // with the id, as in a result; empty if the row gets no marks
    std::string student_id;
};

struct Roster {
    Strings titles;
    std::vector<RosterRow> rows;
    char separator = ',';
    std::optional<std::size_t> grade_column;
    std::optional<std::size_t> comment_column;
    Points max_grade = 0;  // what a full score becomes in the grade column; 0: it stays as it is
    bool adds_columns = true;
};

}  // namespace grader
