// Cells that a spreadsheet shows as they are.
#pragma once

#include "base/text.hpp"

namespace grader::report {

// The cells are made printable, and none can start a formula. A gradebook's keep their line breaks and
// negative numbers.
std::string csv_line(Strings cells, char separator = ',', bool is_gradebook = false);

}  // namespace grader::report
