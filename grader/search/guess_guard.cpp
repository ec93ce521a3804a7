#include "search/guess_guard.hpp"

#include <algorithm>

#include "judge/input_consumed.hpp"

namespace grader::search {

// Without a reference, there is only the solution's own reading to go by.
GuessGuard::Behaviour GuessGuard::observe(Worker& worker, const Trial& trial, const Data& input) const {
    const Rules& rules = programs_.problem.rules;
    const judge::Case test{programs_.problem.authoring.stress_settings, input};
    const build::Executable* reference = programs_.reference();
    const int read =
        tokens_read_beyond(worker, rules,
                           reference != nullptr ? *reference : programs_.built_solution(trial.solution), test)
            .value_or(0);
    if (reference == nullptr || !rules.reference) return {false, false, read, read};
    Trial asked{.origin = Origin::guess, .input = input};
    programs_.answer(worker, asked);
    const Data* answer = asked.goes_on() ? &asked.answer : nullptr;
    return {programs_.sanitize(worker, *rules.reference, input, answer).has_value(),
            answer != nullptr && is_blank(*answer), read, read};
}

const GuessGuard::Behaviour& GuessGuard::on_samples(Worker& worker, const Trial& trial) const {
    return on_samples_.get(programs_.reference() != nullptr ? 0 : trial.solution, [&] {
        Behaviour all{.least_read = INT32_MAX, .most_read = INT32_MIN};
        if (samples_.empty()) all.most_read = INT32_MAX;
        for (const std::string& sample : samples_) {
            const Behaviour one = observe(worker, trial, Data::of(sample));
            all = {all.trips_sanitizer || one.trips_sanitizer, all.is_silent || one.is_silent,
                   std::min(all.least_read, one.least_read), std::max(all.most_read, one.most_read)};
        }
        // A program that stops early on a sample may stop anywhere, and one that crashes stops early anyway.
        if (all.least_read < 0 || samples_.empty() || programs_.reference() == nullptr)
            all.least_read = INT32_MIN;
        all.most_read = std::max(all.most_read, 0);
        return all;
    });
}

bool GuessGuard::distrusts(Worker& worker, const Trial& trial) const {
    if (!programs_.doubts(trial)) return false;
    const Behaviour& usual = on_samples(worker, trial);
    const Behaviour here = observe(worker, trial, trial.input);
    return (here.trips_sanitizer && !usual.trips_sanitizer) || (here.is_silent && !usual.is_silent) ||
           here.least_read < std::min(usual.least_read, 0) || here.most_read > usual.most_read;
}

}  // namespace grader::search
