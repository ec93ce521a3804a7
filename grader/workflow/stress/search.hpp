// Runs generated cases in parallel until one fails, or to find the slowest.
#pragma once

#include "model/stress_report.hpp"
#include "workflow/stress/trial.hpp"

namespace grader::workflow {

struct SearchLimits {
    std::uint64_t seed = 0;
    std::uint64_t cases = UINT64_MAX;
    Microseconds time = INT64_MAX;
};

struct FoundCase {
    Trial trial;
    std::optional<Recipe> recipe;  // nothing if the input was given
};

// The first case, by number, that did not pass: the same at any number of workers. If there is none but the
// search proved nothing, it says why in `errors`. `totals` is kept up to date, even if this throws.
std::optional<FoundCase> search_for_failure(Pool& pool, const StressPrograms& programs,
                                            const SearchLimits& limits, Progress& progress,
                                            StressTotals& totals, Diagnostics& errors);

// Keeps in `slowest` the case on which one solution took longest so far. Outputs are not checked, but a case
// that does not run properly ends the search, and takes that place.
void search_for_slowest(Pool& pool, const StressPrograms& programs, std::size_t solution,
                        const SearchLimits& limits, Progress& progress, StressTotals& totals,
                        std::optional<FoundCase>& slowest);

}  // namespace grader::workflow
