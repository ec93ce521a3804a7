// One solution on one ladder: chooses the sizes, runs it and keeps the curve.
#pragma once

#include <set>

#include "workflow/growth/ladder.hpp"

namespace grader::workflow {

// What all climbs of one solution share.
struct Climber {
    const StressPrograms& programs;
    const build::Executable& solution;
    Limits limits;
    GrowthPoint start_up;

    // Does not look at the output. A run that takes more than `patience` is TLE.
    TestResult run(judge::Worker& worker, const Trial& trial, Microseconds patience) const;
};

class Climb {
public:
    Climb(const Climber& climber, Ladder& ladder)
        : climber_(&climber), ladder_(&ladder), curve_(ladder.blank()) {}

    const GrowthCurve& curve() const { return curve_; }

    // Why a size had no input, if one had none.
    const std::optional<Diagnostic>& obstacle() const { return obstacle_; }

    bool is_started() const { return !tried_.empty(); }

    // On the way to the largest size, or to one that takes about `goal`. Nothing if it is there.
    std::optional<std::int64_t> next_size(Microseconds goal) const;

    // One run at that size. False if there is none.
    bool step(judge::Worker& worker, Microseconds goal);

    // One run more among the sizes that decide the fit. False if they are enough, and have been repeated.
    bool consolidate(judge::Worker& worker);

private:
    void measure(judge::Worker& worker, std::int64_t size, Microseconds patience);

    const Climber* climber_;
    Ladder* ladder_;
    GrowthCurve curve_;
    std::map<std::int64_t, std::int64_t> asked_for_;  // by the size that came of it
    std::set<std::int64_t> tried_;
    std::int64_t highest_tried_ = 0;  // without a stop
    std::optional<Diagnostic> obstacle_;
    int runs_to_consolidate_ = 20;
};

}  // namespace grader::workflow
