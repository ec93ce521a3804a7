// Cells that a spreadsheet shows as they are.
#pragma once

#include "base/text.hpp"

namespace grader {

// Printable, and unable to start a formula. A gradebook's cell keeps its line breaks and negative numbers.
std::string as_cell_text(std::string_view raw, bool is_gradebook = false);

// Of such cells, quoted where they need it.
std::string csv_line(Strings cells, char separator = ',', bool is_gradebook = false);

}  // namespace grader
