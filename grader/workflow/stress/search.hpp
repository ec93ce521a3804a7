// Runs generated cases in parallel until one fails.
#pragma once

#include "model/stress_report.hpp"
#include "workflow/stress/case_source.hpp"
#include "workflow/stress/guess_guard.hpp"

namespace grader::workflow {

struct SearchLimits {
    std::uint64_t cases = UINT64_MAX;
    Microseconds time = INT64_MAX;
};

struct Search {
    Pool& pool;
    Progress& progress;
    const StressPrograms& programs;
    const CaseSources& sources;  // they take turns
    const GuessGuard& guard;
    SearchLimits limits;
};

// The first case, by number, that did not pass: the same at any number of workers. After a guessed one it
// goes on for a while, for one that is nearer to the samples. If there is none but the search proved nothing,
// it says why in `errors`. `totals` is kept up to date, even if this throws.
std::optional<Trial> search_for_failure(const Search& search, StressTotals& totals, Diagnostics& errors);

}  // namespace grader::workflow
