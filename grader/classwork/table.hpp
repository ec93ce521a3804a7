// CSV as spreadsheets save it.
#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::classwork {

constexpr Bytes max_table_size = 16 * mib;
constexpr std::size_t max_table_rows = 20'000;
constexpr std::size_t max_table_columns = 1000;
constexpr std::size_t max_table_cells = 1'000'000;  // rows times columns

struct TableRow {
    Strings cells;
    int line = 0;  // on which it ends
};

struct Table {
    std::vector<TableRow> rows;  // none is empty, and all are equally long
    char separator = ',';
};

// Separated by commas, semicolons, tabs or bars. Empty after adding an error. For `encoding` see
// decode_text().
Table read_table(const std::string& file, const std::string& encoding, Strings& notes, Diagnostics& errors);

}  // namespace grader::classwork
