// Searches for the input on which a solution takes longest.
#pragma once

#include "workflow/stress/search.hpp"

namespace grader::workflow {

// Keeps in `slowest` the case on which one solution took longest so far. Outputs are not checked, but a case
// that does not run properly ends the search, and takes that place.
void search_for_slowest(const Search& search, std::size_t solution, StressTotals& totals,
                        std::optional<Trial>& slowest);

}  // namespace grader::workflow
