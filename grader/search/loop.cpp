#include "search/loop.hpp"

#include <algorithm>
#include <condition_variable>
#include <map>

#include "base/interrupt.hpp"

namespace grader::search {
namespace {

// Workers rest rather than pile up more data than this behind a slow trial.
constexpr Bytes max_unsettled_data = 32 * mib;

// A trial that is likely to end the search makes them rest too.
Bytes weight_of(const Trial& trial) {
    if (trial.ends_search()) return max_unsettled_data;
    return trial.input.size() + trial.answer.size() + trial.evaluation.made.output.size();
}

struct Loop {
    void work(Worker& worker) {
        try {
            while (const auto number = next_number()) {
                throw_if_interrupted();
                Trial trial = source(worker, *number);
                trial.number = *number;
                if (goal.run) goal.run(worker, trial);
                finish(std::move(trial));
            }
        } catch (...) {
            const std::lock_guard lock(mutex);
            is_over = true;
            changed.notify_all();
            throw;
        }
    }

    std::optional<std::uint64_t> next_number() {
        std::unique_lock lock(mutex);
        changed.wait(lock, [&] {
            return is_over || (weight < max_unsettled_data && started - settled < budget.ahead);
        });
        if (is_over || started >= budget.cases) return std::nullopt;
        const Microseconds used = now() - started_at - (budget.uncounted_time ? budget.uncounted_time() : 0);
        is_late = started >= budget.min_cases && used >= budget.time;
        return is_late ? std::nullopt : std::optional(started++);
    }

    void finish(Trial trial) {
        const std::lock_guard lock(mutex);
        weight += weight_of(trial);
        waiting[trial.number] = std::move(trial);
        for (; !is_over && waiting.contains(settled); waiting.erase(settled++)) {
            weight -= weight_of(waiting[settled]);
            is_over = goal.settle(waiting[settled]);
        }
        changed.notify_all();
    }

    const Source& source;
    const Goal& goal;
    const Budget& budget;
    const Microseconds started_at = now();
    std::mutex mutex{};
    std::condition_variable changed{};
    std::uint64_t started = budget.first;
    std::uint64_t settled = budget.first;
    std::map<std::uint64_t, Trial> waiting{};
    Bytes weight = 0;  // of those
    bool is_over = false;
    bool is_late = false;
};

}  // namespace

bool run(Pool& pool, const Source& source, const Goal& goal, const Budget& budget) {
    Loop loop{source, goal, budget};
    pool.for_each(std::min<std::uint64_t>({pool.size(), budget.ahead, budget.cases}),
                  [&](Worker& worker, std::size_t /*index*/) { loop.work(worker); });
    return loop.is_over || !loop.is_late;
}

}  // namespace grader::search
