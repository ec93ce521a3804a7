#include "workflow/stress/shrink.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <map>

#include "base/encoding.hpp"
#include "model/recipes.hpp"
#include "shrink/by_generator.hpp"
#include "shrink/by_text.hpp"
#include "spec/shrink.hpp"
#include "workflow/forking.hpp"
#include "workflow/stress/guess_guard.hpp"

namespace grader::workflow {
namespace {

using judge::Worker;
using Outcome = Trial::Outcome;

// Larger inputs and recordings would not leave room for their candidates.
constexpr Bytes max_shrinkable_size = 64 * mib;

// Where there is a validator, editing text is the cheaper and finer tool, and gets most of the time.
constexpr std::size_t generator_runs_before_text = 600;

class Shrinker : public TextOracle, public shrink::GeneratorOracle {
public:
    Shrinker(Pool& pool, const StressPrograms& programs, Shrinking& failure, Microseconds budget,
             Progress& progress)
        : pool_(pool),
          programs_(programs),
          failure_(failure),
          progress_(progress),
          deadline_(now() + budget),
          best_(with_last_newline(failure.best.input).text()) {}

    void run(const spec::Guess& from_samples) {
        const Problem& problem = programs_.problem();
        const Microseconds deadline = deadline_;
        const auto recipe = failure_.best.recipe;
        const bool is_guessed = failure_.best.source == Trial::Source::guess;
        if (problem.authoring.spec) {
            failure_.could_edit = spec::shrink(*problem.authoring.spec, *this);
        } else if (can_validate(problem)) {
            if (recipe) {
                shrink_with_generator(*recipe, true);
            } else {
                spec::shrink(from_samples, *this);
            }
            shrink::shrink_text(*this);
            failure_.could_edit = true;
        } else if (recipe) {
            deadline_ = now() + (deadline - now()) / 2;
            shrink_with_generator(*recipe, false);
            deadline_ = deadline;
            out_of_time_ = false;
            shrink_by_guess(guess_from_generator(*recipe));
        } else {
            shrink_by_guess(is_guessed || !from_samples.samples.empty() ? from_samples
                                                                        : spec::guess({best_}));
        }
        failure_.ran_out_of_time = out_of_time_;
    }

    const std::string& best() const override { return best_; }
    const shrink::GeneratorCall& best_call() const override { return call_; }

    std::optional<std::size_t> adopt_first(std::size_t count,
                                           const std::function<Variants(std::size_t)>& candidate) override {
        return adopt(count, [&](Worker& worker, std::size_t index) -> std::optional<Success> {
            for (const auto& variant : candidate(index)) {
                Trial trial{.source = guard_ ? Trial::Source::guess : Trial::Source::given,
                            .input = Data::of(variant())};
                const Judgement judgement = judge(worker, trial);
                if (judgement == Judgement::fails) return Success{trial, call_};
                if (judgement == Judgement::passes) break;
            }
            return std::nullopt;
        });
    }

    std::optional<std::size_t> adopt_first_call(
        std::size_t count, const std::function<shrink::GeneratorCall(std::size_t)>& candidate) override {
        count = std::min(count, generator_runs_left_);
        const auto adopted = adopt(count, [&](Worker& worker, std::size_t index) -> std::optional<Success> {
            Success success = generate(worker, candidate(index));
            if (!success.trial.goes_on() || judge(worker, success.trial) != Judgement::fails)
                return std::nullopt;
            return success;
        });
        generator_runs_left_ -= adopted ? *adopted + 1 : count;
        return adopted;
    }

private:
    struct Success {
        Trial trial;
        shrink::GeneratorCall call;
    };
    enum class Judgement : std::uint8_t { unusable, passes, fails };

    void shrink_with_generator(const Recipe& recipe, bool has_validator) {
        const std::vector<Parameter>& parameters = programs_.patterns()[recipe.generator].parameters();
        const Success again = generate(pool_.worker(), {recipe});
        call_ = again.trial.input.text() == best_ ? again.call : shrink::GeneratorCall{recipe};
        if (has_validator) {
            generator_runs_left_ = parameters.empty() ? 0 : generator_runs_before_text / 8;
            shrink::shrink_arguments(*this, parameters, 2);
            generator_runs_left_ = generator_runs_before_text;
            shrink::shrink_draws(*this, parameters);
            return;
        }
        for (const std::size_t seeds : {4U, 32U}) {
            shrink::shrink_arguments(*this, parameters, seeds);
            shrink::shrink_draws(*this, parameters);
        }
    }

    // What a generator prints at the sizes that a search has tried is the best sample of its format.
    spec::Guess guess_from_generator(const Recipe& recipe) {
        constexpr std::size_t wanted = 20;
        Strings inputs(wanted);
        pool_.for_each(wanted, [&](Worker& worker, std::size_t index) {
            const Forking forking(worker);
            worker.runner.clear_scratch();
            const std::uint64_t number = 3 * index * programs_.patterns().size() + recipe.generator;
            const Trial trial = programs_.generate(
                worker,
                growing_recipe(programs_.patterns(), static_cast<std::uint64_t>(recipe.seed), number));
            if (trial.input.size() <= mib) inputs[index] = trial.input.text();
        });
        std::erase(inputs, "");
        inputs.push_back(best_);
        return spec::guess(inputs);
    }

    void shrink_by_guess(const spec::Guess& guess) {
        const Trial before = failure_.best;
        guard_.emplace(programs_, guess.samples);
        rejected_.clear();
        if (before.source != Trial::Source::guess && guess.spec)
            failure_.guessed_spec = guess.spec->one_line();
        if (before.recipe) failure_.by_generator = before;
        failure_.could_edit = spec::shrink(guess, *this);
    }

    Success generate(Worker& worker, const shrink::GeneratorCall& call) const {
        const Forking forking(worker);
        const Path& scratch = worker.runner.clear_scratch();
        const Path record = scratch / "recorded-draws";
        Strings environment{"GRADER_RECORD=" + record.string()};
        if (call.draws) {
            write_file(scratch / "replayed-draws", {reinterpret_cast<const char*>(call.draws->data()),
                                                    call.draws->size() * sizeof(shrink::Draw)});
            environment.push_back("GRADER_REPLAY=" + (scratch / "replayed-draws").string());
        }
        Success generated{programs_.generate(worker, call.recipe, environment), {call.recipe}};
        if (!why_unreadable(record, max_shrinkable_size)) {
            const std::string bytes = read_file(record);
            std::vector<shrink::Draw>& draws =
                generated.call.draws.emplace(bytes.size() / sizeof(shrink::Draw));
            bytes.copy(reinterpret_cast<char*>(draws.data()), draws.size() * sizeof(shrink::Draw));
        }
        return generated;
    }

    Judgement judge(Worker& worker, Trial& trial) {
        const std::string text = trial.input.text();
        if (!is_simpler(text, best_)) return Judgement::unusable;
        const Digest digest = digest_of(text);
        if (const std::lock_guard lock(mutex_); rejected_.contains(digest)) return rejected_[digest];

        const Trial proposed = trial;
        bool is_valid = false;
        const auto fails_alike = [&](bool forks) {
            std::optional<Forking> forking(std::in_place, worker, forks);
            trial = proposed;
            trial.is_beyond_reference = failure_.best.is_beyond_reference;
            programs_.validate(worker, trial);
            is_valid = trial.goes_on();
            programs_.answer(worker, trial);
            if (trial.is_beyond_reference != failure_.best.is_beyond_reference) return false;
            programs_.evaluate(worker, trial, failure_.best.solution);
            forking.reset();
            if (guard_ && forks) guard_->vet(worker, trial);
            return trial.outcome == Outcome::failed &&
                   trial.evaluation.result.verdict == failure_.best.evaluation.result.verdict;
        };
        // Each TLE takes the whole limit, so only the last is confirmed by an ordinary start.
        const bool is_slow = failure_.best.evaluation.result.verdict == Verdict::TLE;
        if (fails_alike(true) && (is_slow || fails_alike(false))) return Judgement::fails;
        const std::lock_guard lock(mutex_);
        return rejected_[digest] = is_valid ? Judgement::passes : Judgement::unusable;
    }

    // Candidates run side by side, but the first by index wins, so the result does not depend on timing.
    std::optional<std::size_t> adopt(
        std::size_t count, const std::function<std::optional<Success>(Worker&, std::size_t)>& attempt) {
        if (count == 0 || out_of_time_) return std::nullopt;
        std::atomic<std::size_t> first = count;
        std::optional<Success> winner;
        pool_.for_each(count, [&](Worker& worker, std::size_t index) {
            if (index > first) return;
            if (now() > deadline_) out_of_time_ = true;
            auto success = out_of_time_ ? std::nullopt : attempt(worker, index);
            const std::lock_guard lock(mutex_);
            if (!success || index > first) return;
            first = index;
            winner = std::move(success);
        });
        if (!winner) return std::nullopt;
        failure_.best = std::move(winner->trial);
        call_ = std::move(winner->call);
        best_ = failure_.best.input.text();
        progress_.working_on(count_of(static_cast<std::uint64_t>(line_count(failure_.best.input)), "line") +
                             ", " + format_size(failure_.best.input.size()));
        return first;
    }

    Pool& pool_;
    const StressPrograms& programs_;
    Shrinking& failure_;
    Progress& progress_;
    Microseconds deadline_;
    std::optional<GuessGuard> guard_;  // while a guess proposes the candidates
    std::atomic<bool> out_of_time_ = false;
    std::size_t generator_runs_left_ = SIZE_MAX;
    std::string best_;
    shrink::GeneratorCall call_;
    std::mutex mutex_;
    std::map<Digest, Judgement> rejected_;
};

}  // namespace

void shrink_case(Pool& pool, const StressPrograms& programs, const spec::Guess& guess, Shrinking& failure,
                 Microseconds budget, Progress& progress) {
    if (budget <= 0 || failure.best.input.size() > max_shrinkable_size) return;
    progress.begin("Shrinking", 0);
    const Trial original = failure.best;
    Shrinker(pool, programs, failure, budget, progress).run(guess);
    if (original.evaluation.result.verdict == Verdict::TLE &&
        failure.best.input.size() != original.input.size()) {
        failure.best.outcome = Outcome::passed;
        programs.evaluate(pool.worker(), failure.best, original.solution);
        if (failure.best.evaluation.result.verdict != Verdict::TLE) failure.best = original;
    }
    progress.end();
}

}  // namespace grader::workflow
