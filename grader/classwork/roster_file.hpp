// What the rows and columns of a gradebook's CSV are.
#pragma once

#include "classwork/table.hpp"
#include "model/roster.hpp"

namespace grader::classwork {

struct RosterFile {
    std::string file;
    Roster roster;
    std::vector<int> lines;  // of each row
    Strings title_keys;
    int heading_line = 0;
    bool is_heading_guessed = false;
    std::optional<std::size_t> name_pair;  // the first of two columns in which the students' names were found

    // The first with one of these titles, which are given as name keys.
    std::optional<std::size_t> column(const Strings& titles) const;

    // Empty for a row that is no student's, such as Canvas's "Points Possible".
    std::string name_in(std::size_t row) const;
    std::size_t name_column() const;
};

// `grade_column` is the title of the one to fill in, or empty.
RosterFile read_roster(const std::string& file, const std::string& grade_column, Strings& notes,
                       Diagnostics& errors);

}  // namespace grader::classwork
