// Keeps a wrong guess, or a draft of a spec, from raising a false alarm. The reference was written for legal
// inputs, so one on which it behaves as it never does on the samples is probably not legal.
#pragma once

#include "base/once.hpp"
#include "search/programs.hpp"

namespace grader::search {

class GuessGuard {
public:
    GuessGuard(const Programs& programs, Strings samples)
        : programs_(programs), samples_(std::move(samples)) {}

    // Whether a trial's input is in doubt, and probably not legal. Any thread may call these.
    bool distrusts(Worker& worker, const Trial& trial) const;
    void vet(Worker& worker, Trial& trial) const {
        if (trial.outcome != Outcome::failed || !distrusts(worker, trial)) return;
        trial.outcome = Outcome::dropped;
        trial.error = {.message = "the reference does not behave as on the samples"};
    }

private:
    struct Behaviour {
        bool trips_sanitizer = false;
        bool is_silent = false;
        int least_read = 0;  // tokens beyond the end
        int most_read = 0;
    };
    Behaviour observe(Worker& worker, const Trial& trial, const Data& input) const;
    const Behaviour& on_samples(Worker& worker, const Trial& trial) const;

    const Programs& programs_;
    Strings samples_;
    mutable OncePerKey<std::size_t, Behaviour> on_samples_;
};

}  // namespace grader::search
