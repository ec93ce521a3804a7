// What `stress` searches for. Each goal keeps `totals` up to date, even if it throws.
#pragma once

#include <unordered_set>

#include "search/inputs.hpp"
#include "search/loop.hpp"

namespace grader::search {

struct Finds {
    std::optional<Trial> failure;
    std::optional<Trial> lucky;      // with undefined behaviour, but the right output
    std::optional<Trial> undecided;  // the first whose output may be another right answer
};

// The first trial that did not pass. After a guessed one it goes on for a while, for one that is nearer to
// the samples. If there is none but the search proved nothing, it says why in `errors`.
Finds find_failure(const Programs& programs, const Inputs& inputs, Budget budget, StressTotals& totals,
                   Diagnostics& errors);

// Keeps in `slowest` the trial on which one solution took longest so far. Outputs are not checked, but a
// trial that does not run properly ends the search, and takes that place.
void find_slowest(const Programs& programs, const Inputs& inputs, Budget budget, std::size_t solution,
                  StressTotals& totals, std::optional<Trial>& slowest);

// Counts trials for the screen and the report.
struct Counter {
    void count(const Trial& trial, std::uint64_t input_hash) {
        ++totals.cases;
        totals.distinct += inputs.insert(input_hash).second ? 1U : 0U;
        totals.dropped += trial.outcome == Outcome::dropped ? 1U : 0U;
        totals.elapsed = now() - started_at;
        if (totals.elapsed < next_update) return;
        next_update = totals.elapsed + 50 * millisecond;
        progress.working_on(describe_pace(totals));
    }

    StressTotals& totals;
    Progress& progress;
    const Microseconds started_at = now();
    Microseconds next_update = 0;
    std::unordered_set<std::uint64_t> inputs{};
};

}  // namespace grader::search
