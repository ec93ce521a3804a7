#include "workflow/stress/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include <cstdlib>
#include <unordered_set>

#include "model/recipes.hpp"
#include "workflow/forking.hpp"
#include "workflow/stress/evidence.hpp"

namespace grader::workflow {
namespace {

using judge::Worker;
using Outcome = Trial::Outcome;

// Counts cases for the screen and the report.
class Counter {
public:
    Counter(StressTotals& totals, Progress& progress) : totals_(totals), progress_(progress) {}

    Microseconds elapsed() const { return now() - started_at_; }

    void count(std::uint64_t input_hash, bool skipped) {
        ++totals_.cases;
        totals_.skipped += skipped ? 1 : 0;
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

Trial generate_valid(Worker& worker, const StressPrograms& programs, const Recipe& recipe) {
    worker.runner.clear_scratch();
    Trial trial = programs.generate(worker, recipe);
    programs.validate(worker, trial);
    return trial;
}

// The input's size, then how far each range is from its simplest value.
using Extent = std::vector<std::int64_t>;

Extent extent_of(const StressPrograms& programs, const Recipe& recipe, const Trial& trial) {
    Extent extent{trial.input.size()};
    const std::vector<Parameter>& parameters = programs.patterns()[recipe.generator].parameters();
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (parameters[i].choices.empty())
            extent.push_back(std::abs(recipe.values[i] - parameters[i].origin()));
    }
    return extent;
}

// Learns which cases are too much for the reference, since each timeout costs as much as a thousand others.
class ReferenceReach {
public:
    bool excludes(const Extent& extent) const {
        return std::any_of(too_slow_.begin(), too_slow_.end(),
                           [&](const Extent& known) { return is_at_least(extent, known); });
    }

    void answered(const Extent& extent) {
        answered_.resize(extent.size());
        for (std::size_t i = 0; i < extent.size(); ++i) answered_[i] = std::max(answered_[i], extent[i]);
    }

    // A timeout among sizes that have been answered says nothing about size.
    void timed_out(const Extent& extent) {
        if (!excludes(extent) && !is_at_least(answered_, extent)) too_slow_.push_back(extent);
    }

private:
    static bool is_at_least(const Extent& one, const Extent& other) {
        return std::equal(one.begin(), one.end(), other.begin(), other.end(), std::greater_equal<>());
    }

    Extent answered_;  // the highest of each measure
    std::vector<Extent> too_slow_;
};

// Cases finish in any order, but are settled by number, so that no decision depends on timing.
class FailureSearch {
public:
    FailureSearch(const StressPrograms& programs, const SearchLimits& limits, Progress& progress,
                  StressTotals& totals)
        : programs_(programs),
          limits_(limits),
          totals_(totals),
          counter_(totals, progress),
          generators_(programs.patterns().size()) {}

    void work(Worker& worker) {
        try {
            while (const auto number = next_number()) run_case(worker, *number);
        } catch (...) {
            const std::lock_guard lock(mutex_);
            abandoned_ = true;
            throw;
        }
    }

    // Workers rest while a find waits for earlier cases. If it is then dismissed, they are needed again.
    bool is_over() const {
        return found_ || started_ >= limits_.cases || (started_ > 0 && counter_.elapsed() >= limits_.time);
    }

    std::optional<FoundCase> conclude(Progress& progress, Diagnostics& errors) {
        if (found_) return found_;
        const Problem& problem = programs_.problem();
        if (totals_.cases == totals_.skipped && problem.rules.reference) {
            errors.push_back(
                {{display_path(problem.rules.reference->file)},
                 "the reference was too slow for every case, so nothing was tested; use smaller ranges"});
        }
        for (std::size_t i = 0; i < generators_.size(); ++i) {
            const Invocation& generator = problem.authoring.stress_generators[i];
            const std::string fault = generators_[i].inputs.fault_of_generator(generator.arguments);
            if (!fault.empty()) errors.push_back({{display_path(generator.program.file)}, fault});
        }
        if (errors.empty() && problem.rules.reference && problem.rules.judging_programs().empty()) {
            const std::string fault = answers_.fault_of_reference();
            if (!fault.empty()) errors.push_back({{display_path(problem.rules.reference->file)}, fault});
            if (fault.empty() && answers_.is_constant())
                progress.note(
                    "the reference gave the same answer in every case; does it read standard input, and do "
                    "the inputs vary enough?");
        }
        return std::nullopt;
    }

private:
    struct Finished {
        FoundCase find;
        Extent extent;
        Glimpse input;
        Glimpse answer;
    };
    struct GeneratorHistory {
        Variety inputs;
        ReferenceReach reach;
    };

    std::optional<std::uint64_t> next_number() {
        const std::lock_guard lock(mutex_);
        if (is_over() || abandoned_ || unsettled_finds_ > 0) return std::nullopt;
        return started_++;
    }

    Trial try_case(Worker& worker, const Recipe& recipe, bool forks) {
        const Forking forking(worker, forks);
        Trial trial = generate_valid(worker, programs_, recipe);
        if (const std::lock_guard lock(mutex_);
            trial.outcome == Outcome::passed &&
            generators_[recipe.generator].reach.excludes(extent_of(programs_, recipe, trial))) {
            trial.outcome = Outcome::reference_too_slow;
        }
        programs_.answer(worker, trial);
        for (std::size_t solution = 0; solution < programs_.solutions().size(); ++solution)
            programs_.evaluate(worker, trial, solution);
        return trial;
    }

    void run_case(Worker& worker, std::uint64_t number) {
        const Recipe recipe = growing_recipe(programs_.patterns(), limits_.seed, number);
        Trial trial = try_case(worker, recipe, true);
        if (is_find(trial.outcome)) trial = try_case(worker, recipe, false);
        const Extent extent = extent_of(programs_, recipe, trial);

        Finished finished{
            {{.outcome = trial.outcome}, recipe}, extent, glimpse_of(trial.input), glimpse_of(trial.answer)};
        const std::lock_guard lock(mutex_);
        if (is_find(trial.outcome)) {
            finished.find.trial = std::move(trial);
            ++unsettled_finds_;
        }
        waiting_.emplace(number, std::move(finished));
        while (!found_ && !waiting_.empty() && waiting_.begin()->first == totals_.cases) {
            settle(waiting_.extract(waiting_.begin()).mapped());
        }
    }

    static bool is_find(Outcome outcome) {
        return outcome != Outcome::passed && outcome != Outcome::reference_too_slow;
    }

    void settle(const Finished& finished) {
        GeneratorHistory& history = generators_[totals_.cases % generators_.size()];
        history.inputs.add(finished.input);

        Outcome outcome = finished.find.trial.outcome;
        unsettled_finds_ -= is_find(outcome) ? 1 : 0;
        if (outcome != Outcome::invalid && history.reach.excludes(finished.extent))
            outcome = Outcome::reference_too_slow;
        if (outcome == Outcome::passed) {
            history.reach.answered(finished.extent);
            answers_.add(finished.answer);
        }
        if (outcome == Outcome::reference_too_slow) history.reach.timed_out(finished.extent);
        counter_.count(finished.input.hash, outcome == Outcome::reference_too_slow);
        if (is_find(outcome)) found_ = finished.find;
    }

    const StressPrograms& programs_;
    const SearchLimits& limits_;
    StressTotals& totals_;
    Counter counter_;
    std::mutex mutex_;
    std::uint64_t started_ = 0;
    int unsettled_finds_ = 0;
    bool abandoned_ = false;
    std::map<std::uint64_t, Finished> waiting_;
    std::vector<GeneratorHistory> generators_;
    Variety answers_;
    std::optional<FoundCase> found_;
};

void time_solution(Worker& worker, const StressPrograms& programs, std::size_t solution, Trial& trial) {
    if (trial.outcome != Outcome::passed) return;
    trial.solution = solution;
    trial.evaluation = judge::evaluate(worker, programs.problem().rules, programs.built_solution(solution),
                                       programs.case_of(trial),
                                       {.check = [](const Data& /*output*/) { return judge::Check{}; }});
    if (trial.evaluation.result.verdict != Verdict::AC) trial.outcome = Outcome::failed;
}

}  // namespace

std::optional<FoundCase> search_for_failure(Pool& pool, const StressPrograms& programs,
                                            const SearchLimits& limits, Progress& progress,
                                            StressTotals& totals, Diagnostics& errors) {
    progress.begin("Searching " + programs.problem().name, 0);
    FailureSearch search(programs, limits, progress, totals);
    while (!search.is_over())
        pool.for_each(pool.size(), [&](Worker& worker, std::size_t /*index*/) { search.work(worker); });
    progress.end();
    return search.conclude(progress, errors);
}

void search_for_slowest(Pool& pool, const StressPrograms& programs, std::size_t solution,
                        const SearchLimits& limits, Progress& progress, StressTotals& totals,
                        std::optional<FoundCase>& slowest) {
    progress.begin("Timing " + programs.solutions()[solution].name, 0);
    Counter counter(totals, progress);
    const auto time_of = [](const Trial& trial) { return trial.evaluation.result.time; };
    while (totals.cases < limits.cases &&
           (!slowest || (slowest->trial.outcome == Outcome::passed && counter.elapsed() < limits.time))) {
        std::vector<FoundCase> round(std::min<std::uint64_t>(2 * pool.size(), limits.cases - totals.cases));
        pool.for_each(round.size(), [&](Worker& worker, std::size_t index) {
            const Recipe recipe = heavy_recipe(programs.patterns(), limits.seed, totals.cases + index,
                                               slowest ? slowest->recipe : std::nullopt);
            Trial trial = generate_valid(worker, programs, recipe);
            time_solution(worker, programs, solution, trial);
            // A record must be set twice, or noise would win.
            if (slowest && trial.outcome == Outcome::passed && time_of(trial) > time_of(slowest->trial)) {
                Trial again = trial;
                time_solution(worker, programs, solution, again);
                if (time_of(again) < time_of(trial)) trial = again;
            }
            round[index] = {trial, recipe};
        });
        for (const FoundCase& find : round) {
            counter.count(digest_of(find.trial.input).number(), false);
            if (slowest && slowest->trial.outcome != Outcome::passed) continue;
            if (!slowest || find.trial.outcome != Outcome::passed ||
                time_of(find.trial) > time_of(slowest->trial))
                slowest = find;
        }
    }
    progress.end();
}

}  // namespace grader::workflow
