#include "workflow/stress/search.hpp"

#include <algorithm>

#include "workflow/forking.hpp"
#include "workflow/stress/counter.hpp"
#include "workflow/stress/reach.hpp"

namespace grader::workflow {
namespace {

using judge::Worker;
using Outcome = Trial::Outcome;

// How many cases more are looked at for a failure that is nearer to the samples.
constexpr std::uint64_t cases_for_nearer = 300;

// Cases finish in any order, but are settled by number, so that no decision depends on which came first.
class FailureSearch {
public:
    FailureSearch(const Search& search, StressTotals& totals)
        : search_(search),
          programs_(search.programs),
          totals_(totals),
          counter_(totals, search.progress),
          last_case_(search.limits.cases),
          histories_(search.sources.size()) {}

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
        const bool is_late =
            started_ > 0 && counter_.elapsed() - programs_.time_building() >= search_.limits.time;
        return started_ >= last_case_ || is_late;
    }

    const std::optional<Trial>& found() const { return found_; }

    void check_evidence(Diagnostics& errors) const {
        const Problem& problem = programs_.problem();
        const Place reference =
            problem.rules.reference ? Place{display_path(problem.rules.reference->file)} : Place{};
        if (totals_.cases == totals_.dropped) {
            errors.push_back({last_drop_.place,
                              "every input was dropped, so nothing was tested: " + last_drop_.message,
                              last_drop_.detail});
        } else if (totals_.cases == totals_.skipped + totals_.dropped) {
            errors.push_back(
                {reference,
                 "the reference was too slow for every case, so nothing was tested; use smaller ranges"});
        }
        for (std::size_t i = 0; i < histories_.size(); ++i) {
            if (const auto fault = search_.sources[i]->fault(histories_[i].inputs)) errors.push_back(*fault);
        }
        if (!errors.empty() || !problem.rules.judging_programs().empty()) return;
        if (const std::string fault = answers_.fault_of_reference(); !fault.empty())
            return errors.push_back({reference, fault});
        if (answers_.is_constant())
            search_.progress.note(
                "the reference gave the same answer in every case; does it read standard input, and do the "
                "inputs vary enough?");
    }

private:
    struct Finished {
        Trial trial;  // without its data, unless it ends the search
        Extent extent;
        Glimpse input;
        Glimpse answer;
    };
    struct History {
        Variety inputs;
        ReferenceReach reach;
    };

    std::optional<std::uint64_t> next_number() {
        const std::lock_guard lock(mutex_);
        if (is_over() || abandoned_ || unsettled_finds_ > 0) return std::nullopt;
        return started_++;
    }

    Trial make(Worker& worker, std::uint64_t number) {
        const std::size_t source = number % histories_.size();
        Trial trial = search_.sources[source]->make(worker, number / histories_.size());
        const std::lock_guard lock(mutex_);
        if (found_ && trial.distance >= found_->distance) trial.outcome = Outcome::dropped;
        trial.is_beyond_reference =
            trial.goes_on() && histories_[source].reach.excludes(extent_of(programs_, trial));
        return trial;
    }

    Trial judged(Worker& worker, Trial trial) const {
        programs_.validate(worker, trial);
        programs_.answer(worker, trial);
        const MixedStarts mixed(worker);
        for (std::size_t solution = 0; solution < programs_.solutions().size(); ++solution)
            programs_.evaluate(worker, trial, solution);
        return trial;
    }

    Trial try_case(Worker& worker, std::uint64_t number) {
        const bool forks = forks_;
        std::optional<Forking> forking(std::in_place, worker, forks);
        const Trial made = make(worker, number);
        Trial trial = judged(worker, made);
        forking.reset();
        search_.guard.vet(worker, trial);
        if (!trial.ends_search() || !forks) return trial;
        // On the same input, since a generator need not repeat itself.
        Trial confirmed = judged(worker, made.goes_on() ? made : make(worker, number));
        if (confirmed.goes_on() && forks_.exchange(false))
            search_.progress.note(
                "a case failed once, and passed when it was started again; going on with ordinary starts");
        return confirmed;
    }

    void run_case(Worker& worker, std::uint64_t number) {
        Trial trial = try_case(worker, number);
        Finished finished{{}, extent_of(programs_, trial), glimpse_of(trial.input), glimpse_of(trial.answer)};
        if (!trial.ends_search())
            trial = {.source = trial.source,
                     .outcome = trial.outcome,
                     .error = trial.error,
                     .is_beyond_reference = trial.is_beyond_reference};
        finished.trial = std::move(trial);
        const std::lock_guard lock(mutex_);
        unsettled_finds_ += finished.trial.ends_search() ? 1 : 0;
        waiting_.emplace(number, std::move(finished));
        while (!waiting_.empty() && waiting_.begin()->first == settled_ && settled_ < last_case_)
            settle(waiting_.extract(waiting_.begin()).mapped());
    }

    void settle(const Finished& finished) {
        const Trial& trial = finished.trial;
        History& history = histories_[settled_++ % histories_.size()];
        unsettled_finds_ -= trial.ends_search() ? 1 : 0;
        if (found_) {
            if (trial.outcome == Outcome::failed && trial.distance < found_->distance) take(trial);
            return;
        }
        history.inputs.add(finished.input);
        // One worker alone would have known by now not to ask the reference.
        const bool is_skipped = trial.is_beyond_reference || history.reach.excludes(finished.extent);
        const Verdict verdict = trial.evaluation.result.verdict;
        const bool rests_on_reference =
            !trial.is_beyond_reference &&
            (trial.outcome == Outcome::broken || verdict == Verdict::WA || verdict == Verdict::PC);
        if (trial.outcome == Outcome::dropped) {
            ++totals_.dropped;
            last_drop_ = trial.error;
        } else if (is_skipped) {
            ++totals_.skipped;
            if (!history.reach.excludes(finished.extent))
                history.reach.gave_up(finished.extent, trial.source);
        } else if (trial.goes_on() && programs_.reference() != nullptr) {
            history.reach.answered(finished.extent);
            answers_.add(finished.answer);
        }
        counter_.count(finished.input.hash);
        if (!trial.ends_search() || (is_skipped && rests_on_reference)) return;
        last_case_ = std::min(last_case_, settled_ + cases_for_nearer);
        take(trial);
    }

    void take(const Trial& trial) {
        found_ = trial;
        if (trial.distance == 0) last_case_ = settled_;
    }

    const Search& search_;
    const StressPrograms& programs_;
    StressTotals& totals_;
    Counter counter_;
    std::atomic<bool> forks_ = true;
    std::mutex mutex_;
    std::uint64_t started_ = 0;
    std::uint64_t settled_ = 0;
    std::uint64_t last_case_;  // the first that is not wanted
    int unsettled_finds_ = 0;
    bool abandoned_ = false;
    std::map<std::uint64_t, Finished> waiting_;
    std::vector<History> histories_;
    Variety answers_;
    Diagnostic last_drop_;
    std::optional<Trial> found_;
};

}  // namespace

std::optional<Trial> search_for_failure(const Search& search, StressTotals& totals, Diagnostics& errors) {
    search.progress.begin("Searching " + search.programs.problem().name, 0);
    FailureSearch failures(search, totals);
    while (!failures.is_over())
        search.pool.for_each(search.pool.size(),
                             [&](Worker& worker, std::size_t /*index*/) { failures.work(worker); });
    search.progress.end();
    if (!failures.found()) failures.check_evidence(errors);
    return failures.found();
}

}  // namespace grader::workflow
