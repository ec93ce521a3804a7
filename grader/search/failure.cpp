#include "search/forking.hpp"
#include "search/goals.hpp"
#include "search/reach.hpp"
#include "search/variety.hpp"

namespace grader::search {
namespace {

// How many more cases are tried for a failure that is nearer to the samples.
constexpr std::uint64_t cases_for_nearer = 300;

class FailureGoal {
public:
    FailureGoal(const Programs& programs, const Inputs& inputs, StressTotals& totals)
        : programs_(programs),
          inputs_(inputs),
          counter_{totals, programs.progress},
          histories_(inputs.count()) {}

    Trial draw(Worker& worker, std::uint64_t number) {
        // What was right by luck may be wrong nearby.
        const bool is_steered = is_steering && number % (lucky->input.size() <= small_input ? 2 : 50) == 0;
        if (auto near = is_steered ? inputs_.near(*lucky, number) : std::nullopt) return std::move(*near);
        const bool forks = forks_;
        Forking forking(worker, forks);
        Trial trial = inputs_.growing(worker, number);
        if (!trial.ends_search() || !forks) return trial;
        // Only an ordinary start can show that the generator is broken.
        forking.set(false);
        return confirmed(inputs_.growing(worker, number));
    }

    void run(Worker& worker, Trial& trial) {
        if (const std::lock_guard lock(mutex_); trial.goes_on()) {
            if (found && trial.distance >= found->distance) trial.outcome = Outcome::dropped;
            trial.is_beyond_reference = history_of(trial).reach.excludes(extent_of(programs_, trial));
        }
        if (!trial.goes_on()) return;
        const Trial drawn = trial;
        const bool forks = forks_;
        trial = judged(worker, drawn, forks);
        inputs_.guard.vet(worker, trial);
        if (trial.undefined_behaviour && inputs_.guard.distrusts(worker, trial))
            trial.undefined_behaviour.reset();
        if (trial.ends_search() && forks) trial = confirmed(judged(worker, drawn, false));
    }

    bool settle(const Trial& trial) {
        const std::lock_guard lock(mutex_);
        if (!found && is_find(trial)) {
            found = trial;
            last_case_ = trial.number + cases_for_nearer;
        } else if (found && trial.outcome == Outcome::failed && trial.distance < found->distance) {
            found = trial;
        }
        if (!found && !lucky && trial.goes_on() && trial.undefined_behaviour) lucky = trial;
        if (!undecided && trial.goes_on() && trial.is_undecided) undecided = trial;
        if (lucky && !is_steering) return true;
        return found && (found->distance == 0 || trial.number >= last_case_);
    }

    // Adds to `errors` why finding nothing proves nothing, if that is so.
    void check_evidence(Diagnostics& errors) const {
        const Problem& problem = programs_.problem;
        const StressTotals& totals = counter_.totals;
        const Place reference =
            problem.rules.reference ? Place{display_path(problem.rules.reference->file)} : Place{};
        if (totals.cases == totals.dropped) {
            errors.push_back({last_drop_.place,
                              "every input was dropped, so nothing was tested: " + last_drop_.message,
                              last_drop_.detail});
        } else if (totals.cases == totals.skipped + totals.dropped) {
            errors.push_back(
                {reference,
                 "the reference was too slow for every case, so nothing was tested; use smaller ranges"});
        }
        for (std::size_t i = 0; i < problem.authoring.stress_generators.size(); ++i) {
            const Invocation& generator = problem.authoring.stress_generators[i];
            const std::string fault = histories_[i].inputs.fault_of_generator(generator.arguments);
            if (!fault.empty()) errors.push_back({{display_path(generator.program.file)}, fault});
        }
        if (!errors.empty() || !problem.rules.judging_programs().empty()) return;
        if (const std::string fault = answers_.fault_of_reference(); !fault.empty())
            return errors.push_back({reference, fault});
        if (answers_.is_constant())
            programs_.progress.note(
                "the reference gave the same answer in every case; does it read standard input, and do the "
                "inputs vary enough?");
    }

    std::optional<Trial> found;
    std::optional<Trial> lucky;  // the first with undefined behaviour and the right output
    std::optional<Trial> undecided;
    bool is_steering = false;  // towards inputs near the lucky one

private:
    struct History {
        Variety inputs;
        ReferenceReach reach;
    };
    History& history_of(const Trial& trial) { return histories_[trial.number % histories_.size()]; }

    Trial judged(Worker& worker, Trial trial, bool forks) const {
        Forking forking(worker, forks);
        programs_.validate(worker, trial);
        programs_.answer(worker, trial);
        forking.mix_in_ordinary_starts();
        programs_.evaluate_all(worker, trial, sanitizing_for(trial));
        return trial;
    }

    // A run under sanitizers costs as much as dozens of others, and their build as thousands. With answers to
    // go by, most bugs show before that is worth it.
    Sanitizing sanitizing_for(const Trial& trial) const {
        constexpr std::uint64_t first_with_answers = 299;
        constexpr std::uint64_t last_of_the_largest = 520;
        const std::uint64_t number = trial.number / inputs_.count();
        const bool is_large =
            trial.input.size() > small_input && (number < last_of_the_largest || trial.shape);
        if (!programs_.checks_output(trial))
            return number < 40 || number % 7 == 0 || trial.input.size() > small_input
                       ? Sanitizing::without_answer
                       : Sanitizing::never;
        return !is_steering && number >= first_with_answers &&
                       (number % (number < last_of_the_largest ? 37 : 73) == 0 || is_large)
                   ? Sanitizing::always
                   : Sanitizing::never;
    }

    // Takes the retry, with ordinary starts, of a trial that did not pass.
    Trial confirmed(Trial retry) {
        if (retry.goes_on() && forks_.exchange(false))
            programs_.progress.note(
                "a case failed once, and passed when it was started again; going on with ordinary starts");
        return retry;
    }

    // Counts the trial, and learns from it.
    bool is_find(const Trial& trial) {
        History& history = history_of(trial);
        const Extent extent = extent_of(programs_, trial);
        const std::uint64_t hash = digest_of(trial.input).number();
        history.inputs.add(trial.input, hash);
        // One worker alone would have known by now not to ask the reference.
        const bool is_skipped = trial.is_beyond_reference || history.reach.excludes(extent);
        if (trial.outcome == Outcome::dropped) {
            last_drop_ = trial.error;
        } else if (is_skipped) {
            ++counter_.totals.skipped;
            history.reach.gave_up(extent, trial.origin);
        } else if (trial.goes_on() && programs_.reference() != nullptr) {
            history.reach.answered(extent);
            answers_.add(trial.answer, digest_of(trial.answer).number());
        }
        counter_.totals.undecided += trial.is_undecided ? 1 : 0;
        counter_.count(trial, hash);
        const bool rests_on_reference =
            !trial.is_beyond_reference && (trial.outcome == Outcome::broken || trial.has_wrong_output());
        return trial.ends_search() && !(is_skipped && rests_on_reference);
    }

    const Programs& programs_;
    const Inputs& inputs_;
    Counter counter_;
    std::atomic<bool> forks_ = true;
    std::mutex mutex_;
    std::uint64_t last_case_ = 0;     // after a find
    std::vector<History> histories_;  // by source
    Variety answers_;
    Diagnostic last_drop_;
};

}  // namespace

Finds find_failure(const Programs& programs, const Inputs& inputs, Budget budget, StressTotals& totals,
                   Diagnostics& errors) {
    FailureGoal goal(programs, inputs, totals);
    const Microseconds started_at = now();
    const auto search = [&] {
        budget.uncounted_time = [&, spent = now() - started_at] { return programs.time_building() - spent; };
        run(programs.pool, std::bind_front(&FailureGoal::draw, &goal),
            {std::bind_front(&FailureGoal::run, &goal), std::bind_front(&FailureGoal::settle, &goal)},
            budget);
    };
    programs.progress.begin("Searching " + programs.problem.name, 0);
    search();
    goal.is_steering = goal.lucky.has_value();
    budget.first = goal.lucky ? goal.lucky->number + 1 : 0;
    if (goal.is_steering) search();
    programs.progress.end();
    if (!goal.found) goal.check_evidence(errors);
    return {goal.found, goal.lucky, goal.undecided};
}

}  // namespace grader::search
