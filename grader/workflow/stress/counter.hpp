#pragma once

#include <unordered_set>

#include "model/progress.hpp"
#include "model/stress_report.hpp"

namespace grader::workflow {

// Counts cases for the screen and the report.
class Counter {
public:
    Counter(StressTotals& totals, Progress& progress) : totals_(totals), progress_(progress) {}

    Microseconds elapsed() const { return now() - started_at_; }

    void count(std::uint64_t input_hash) {
        ++totals_.cases;
        totals_.distinct += inputs_.insert(input_hash).second ? 1U : 0U;
        totals_.elapsed = elapsed();
        if (totals_.elapsed < next_update_) return;
        next_update_ = totals_.elapsed + 50 * millisecond;
        progress_.working_on(describe_pace(totals_));
    }

private:
    StressTotals& totals_;
    Progress& progress_;
    const Microseconds started_at_ = now();
    Microseconds next_update_ = 0;
    std::unordered_set<std::uint64_t> inputs_;
};

}  // namespace grader::workflow
