#include "search/goals.hpp"

namespace grader::search {

void find_slowest(const Programs& programs, const Inputs& inputs, Budget budget, std::size_t solution,
                  StressTotals& totals, std::optional<Trial>& slowest) {
    std::mutex mutex;
    const auto record = [&] {
        const std::lock_guard lock(mutex);
        return slowest.value_or(Trial{});
    };
    const auto time_of = [](const Trial& trial) { return trial.evaluation.result.time; };
    const auto time_it = [&](Worker& worker, Trial& trial) {
        programs.validate(worker, trial);
        programs.time(worker, trial, solution);
        // A record must be set twice, or noise would win.
        if (!trial.goes_on() || time_of(record()) == 0 || time_of(trial) <= time_of(record())) return;
        Trial again = trial;
        programs.time(worker, again, solution);
        if (time_of(again) < time_of(trial)) trial = again;
    };
    Counter counter{totals, programs.progress};
    const auto keep_record = [&](const Trial& trial) {
        counter.count(trial, digest_of(trial.input).number());
        const std::lock_guard lock(mutex);
        if (trial.ends_search() || (trial.goes_on() && (!slowest || time_of(trial) > time_of(*slowest))))
            slowest = trial;
        return trial.ends_search();
    };
    const auto heavy = [&](Worker& worker, std::uint64_t number) {
        return inputs.heavy(worker, number, record());
    };
    // A variation is of little use if the record has moved on since.
    budget.ahead = 2 * programs.pool.size();
    run(programs.pool, heavy, {time_it, keep_record}, budget);
}

}  // namespace grader::search
