// What the rows and columns of a gradebook's CSV are.
#pragma once

#include "classwork/identity_columns.hpp"
#include "classwork/student.hpp"
#include "classwork/table.hpp"

namespace grader::classwork {

// After the name in a row that is added for work whose owner is in doubt. Such a row is nobody's when it is
// read back.
constexpr const char* unsettled_suffix = " (whose?)";

struct RosterFile {
    std::string file;
    Roster roster;
    std::vector<int> lines;  // of each row
    Strings title_keys;
    int heading_line = 0;
    std::vector<IdentityColumn> identity;

    // The first with one of these titles, which are given as name keys.
    std::optional<std::size_t> column(const Strings& titles) const;
    std::optional<std::size_t> column_for(IdentityPart part) const;

    bool is_canvas_gradebook() const;
    // Canvas has a few rows without an id before the first student.
    bool is_canvas_preamble(std::size_t row) const;

    // Empty for a row that is no student's.
    std::string name_in(std::size_t row) const;
    std::size_t name_column() const;

    // "roster.csv:7"
    std::string place_of(std::size_t row) const;
};

// `grade_column` is the title of the one to fill in, or empty. The students' names show whether a first row
// of unknown words is a heading.
RosterFile read_roster(const std::string& file, const std::string& encoding, const std::string& grade_column,
                       const std::vector<Student>& students, Strings& notes, Diagnostics& errors);

}  // namespace grader::classwork
