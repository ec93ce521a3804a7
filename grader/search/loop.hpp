// The one loop over generated inputs. Trials run side by side but are settled by number, so the result is the
// same with any number of workers.
#pragma once

#include "search/pool.hpp"
#include "search/trial.hpp"

namespace grader::search {

// Makes the trial with this number, from 0, as far as its input. Any thread may call it.
using Source = std::function<Trial(Worker&, std::uint64_t number)>;

struct Goal {
    std::function<void(Worker&, Trial&)> run;  // on any thread, right after the source
    std::function<bool(Trial&)> settle;        // one trial at a time, in order; true if the goal is reached
};

struct Budget {
    std::uint64_t cases = UINT64_MAX;
    Microseconds time = INT64_MAX;                 // after which no trial starts
    std::uint64_t min_cases = 0;                   // start however late it is
    std::uint64_t ahead = UINT64_MAX;              // trial N waits until trial N - ahead is settled
    std::function<Microseconds()> uncounted_time;  // so far, such as for builds; may be empty
    std::uint64_t first = 0;                       // to go on with an earlier search
};

// False if the time ran out first. Trials after the one that reaches the goal are never settled.
bool run(Pool& pool, const Source& source, const Goal& goal, const Budget& budget);

}  // namespace grader::search
