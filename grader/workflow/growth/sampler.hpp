// Chooses the sizes at which one solution is run on one pattern of input, and keeps the curve.
#pragma once

#include <map>
#include <set>

#include "search/sized_inputs.hpp"

namespace grader::workflow {

struct TimedRun {
    std::int64_t size = 0;
    Microseconds time_limit = 0;
};

class Sampler {
public:
    // `result` has the solution's start-up and limits.
    Sampler(const search::SizedInputs& sized, const GrowthResult& result)
        : inputs(sized), curve(sized.curve), result_(result) {}

    // On the way to the largest size, or to one that takes about `goal`. Nothing if it is there.
    std::optional<TimedRun> next_larger(Microseconds goal) const;
    // Among the sizes that decide the fit. Nothing if they are enough, and have been repeated.
    std::optional<TimedRun> next_for_fit();
    void record(const TimedRun& run, const search::Trial& trial);

    const search::SizedInputs& inputs;
    GrowthCurve curve;
    std::optional<Diagnostic> obstacle;  // why a size had no input, if one had none
    bool is_studied = false;             // and not just roughly measured

private:
    std::optional<std::int64_t> next_size(Microseconds goal) const;

    const GrowthResult& result_;
    std::map<std::int64_t, std::int64_t> asked_for_;  // by the size that came of it
    std::set<std::int64_t> tried_;
    std::int64_t highest_tried_ = 0;  // without a stop
    int runs_left_for_fit_ = 20;
};

}  // namespace grader::workflow
