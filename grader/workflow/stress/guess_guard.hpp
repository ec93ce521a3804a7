// Keeps a wrong guess from raising a false alarm. The reference was written for legal inputs, so one on which
// it behaves as it never does on the samples is probably not legal.
#pragma once

#include "base/once.hpp"
#include "workflow/stress/programs.hpp"

namespace grader::workflow {

class GuessGuard {
public:
    GuessGuard(const StressPrograms& programs, Strings samples)
        : programs_(programs), samples_(std::move(samples)) {}

    // Drops a failed trial with a guessed input, if there is reason to. Any thread may call it.
    void vet(judge::Worker& worker, Trial& trial) const;

private:
    struct Habits {
        bool trips_sanitizer = false;
        int least_read = 0;  // tokens beyond the end
        int most_read = 0;
    };
    Habits observe(judge::Worker& worker, const Trial& trial, const Data& input) const;
    const Habits& on_samples(judge::Worker& worker, const Trial& trial) const;

    const StressPrograms& programs_;
    Strings samples_;
    mutable OncePerKey<std::size_t, Habits> habits_;
};

}  // namespace grader::workflow
