#include "search/shrink.hpp"

#include <algorithm>
#include <map>

#include "base/encoding.hpp"
#include "model/recipes.hpp"
#include "search/forking.hpp"
#include "search/guess_guard.hpp"
#include "search/loop.hpp"
#include "shrink/by_text.hpp"
#include "spec/shrink.hpp"

namespace grader::search {
namespace {

// Larger inputs and recordings would not leave room for their candidates.
constexpr Bytes max_shrinkable_size = 64 * mib;

// Where there is a validator, editing text is the cheaper and finer tool, and gets most of the time.
constexpr std::size_t generator_runs_before_text = 600;

class Shrinker : public TextOracle, public shrink::GeneratorOracle {
public:
    Shrinker(const Programs& programs, Shrinking& failure, Microseconds budget)
        : programs_(programs),
          failure_(failure),
          deadline_(now() + budget),
          spare_until_(now() + budget / 5),
          best_(with_last_newline(failure.best.input).text()) {}

    void run(const spec::Guess& from_samples) {
        const Problem& problem = programs_.problem;
        const Microseconds deadline = deadline_;
        const auto recipe = failure_.best.recipe;
        const bool is_guessed = failure_.best.origin == Origin::guess;
        if (problem.authoring.spec && is_guessed) return;
        if (problem.authoring.spec) {
            if (programs_.doubts(failure_.best)) guard_.emplace(programs_, from_samples.samples);
            origin_ = guard_ ? Origin::spec : Origin::given;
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
            failure_.ran_out_of_time = false;
            shrink_by_guess(guess_from_generator(*recipe));
        } else {
            shrink_by_guess(is_guessed || !from_samples.samples.empty() ? from_samples
                                                                        : spec::guess({best_}));
        }
    }

    const std::string& best() const override { return best_; }
    bool has_time_to_spare() const override { return now() < spare_until_; }
    const shrink::GeneratorCall& best_call() const override { return call_; }

    std::optional<std::size_t> adopt_first(std::size_t count,
                                           const std::function<Variants(std::size_t)>& candidate) override {
        return adopt(count, [&](Worker& worker, std::size_t index) {
            for (const auto& variant : candidate(index)) {
                Trial trial{.origin = origin_, .input = Data::of(variant())};
                const Judgement judgement = judge(worker, trial);
                if (judgement == Judgement::fails) return trial;
                if (judgement == Judgement::passes) break;
            }
            return Trial{};
        });
    }

    std::optional<std::size_t> adopt_first_call(
        std::size_t count, const std::function<shrink::GeneratorCall(std::size_t)>& candidate) override {
        count = std::min(count, generator_runs_left_);
        const auto adopted = adopt(count, [&](Worker& worker, std::size_t index) {
            Trial trial = generate(worker, candidate(index));
            return trial.goes_on() && judge(worker, trial) == Judgement::fails ? trial : Trial{};
        });
        generator_runs_left_ -= adopted ? *adopted + 1 : count;
        return adopted;
    }

private:
    enum class Judgement : std::uint8_t { unusable, passes, fails };

    void shrink_with_generator(const Recipe& recipe, bool has_validator) {
        const std::vector<Parameter>& parameters = programs_.patterns()[recipe.generator].parameters();
        const Trial again = generate(programs_.pool.worker(), {recipe});
        call_ = {recipe, again.input.text() == best_ ? again.draws : std::nullopt};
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
        programs_.pool.for_each(wanted, [&](Worker& worker, std::size_t index) {
            const Forking forking(worker);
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
        origin_ = Origin::guess;
        rejected_.clear();
        if (before.origin != Origin::guess && guess.spec) failure_.guessed_spec = guess.spec->one_line();
        if (before.recipe) failure_.by_generator = before;
        failure_.could_edit = spec::shrink(guess, *this);
    }

    Trial generate(Worker& worker, const shrink::GeneratorCall& call) const {
        const Forking forking(worker);
        Path record;
        Trial trial = programs_.generate(worker, call.recipe, [&](const Path& scratch) -> Strings {
            record = scratch / "recorded-draws";
            if (!call.draws) return {"GRADER_RECORD=" + record.string()};
            const Path replay = scratch / "replayed-draws";
            write_file(replay, {reinterpret_cast<const char*>(call.draws->data()),
                                call.draws->size() * sizeof(shrink::Draw)});
            return {"GRADER_RECORD=" + record.string(), "GRADER_REPLAY=" + replay.string()};
        });
        if (why_unreadable(record, max_shrinkable_size)) return trial;
        const std::string bytes = read_file(record);
        std::vector<shrink::Draw>& draws = trial.draws.emplace(bytes.size() / sizeof(shrink::Draw));
        bytes.copy(reinterpret_cast<char*>(draws.data()), draws.size() * sizeof(shrink::Draw));
        return trial;
    }

    Judgement judge(Worker& worker, Trial& trial) {
        const std::string text = trial.input.text();
        if (!is_simpler(text, best_)) return Judgement::unusable;
        const Digest digest = digest_of(text);
        if (const std::lock_guard lock(mutex_); rejected_.contains(digest)) return rejected_[digest];

        const Trial proposed = trial;
        bool is_valid = false;
        const auto fails_alike = [&](bool forks) {
            Forking forking(worker, forks);
            trial = proposed;
            trial.is_beyond_reference = failure_.best.is_beyond_reference;
            programs_.validate(worker, trial);
            is_valid = trial.goes_on();
            programs_.answer(worker, trial);
            if (trial.is_beyond_reference != failure_.best.is_beyond_reference) return false;
            programs_.evaluate(worker, trial, failure_.best.solution);
            forking.set(false);
            if (guard_ && forks) guard_->vet(worker, trial);
            return trial.outcome == Outcome::failed && trial.verdict() == failure_.best.verdict();
        };
        // Each TLE takes the whole limit, so only the last is confirmed by an ordinary start.
        const bool is_slow = failure_.best.verdict() == Verdict::TLE;
        if (fails_alike(true) && (is_slow || fails_alike(false))) return Judgement::fails;
        const std::lock_guard lock(mutex_);
        return rejected_[digest] = is_valid ? Judgement::passes : Judgement::unusable;
    }

    // The first candidate that fails becomes the best.
    std::optional<std::size_t> adopt(std::size_t count, const Source& judged_candidates) {
        // Later candidates may still be running, and reading the best, when this one is settled.
        std::optional<Trial> winner;
        const auto take = [&](const Trial& trial) {
            if (trial.outcome == Outcome::failed) winner = trial;
            return winner.has_value();
        };
        if (!search::run(programs_.pool, judged_candidates, {.settle = take}, {count, deadline_ - now()}))
            failure_.ran_out_of_time = true;
        if (!winner) return std::nullopt;
        failure_.best = *winner;
        if (winner->recipe) call_ = {*winner->recipe, winner->draws};
        best_ = winner->input.text();
        programs_.progress.working_on(
            count_of(static_cast<std::uint64_t>(line_count(winner->input)), "line") + ", " +
            format_size(winner->input.size()));
        return winner->number;
    }

    const Programs& programs_;
    Shrinking& failure_;
    Microseconds deadline_;
    Microseconds spare_until_;
    std::optional<GuessGuard> guard_;  // while a guess or a draft proposes the candidates
    Origin origin_ = Origin::given;    // of those
    std::size_t generator_runs_left_ = SIZE_MAX;
    std::string best_;
    shrink::GeneratorCall call_;
    std::mutex mutex_;
    std::map<Digest, Judgement> rejected_;
};

}  // namespace

void shrink_case(const Programs& programs, const spec::Guess& guess, Shrinking& failure,
                 Microseconds budget) {
    failure.is_too_large = failure.best.input.size() > max_shrinkable_size;
    if (budget <= 0 || failure.is_too_large) return;
    programs.progress.begin("Shrinking", 0);
    const Trial original = failure.best;
    Shrinker(programs, failure, budget).run(guess);
    if (original.verdict() == Verdict::TLE && failure.best.input.size() != original.input.size()) {
        failure.best.outcome = Outcome::passed;
        programs.evaluate(programs.pool.worker(), failure.best, original.solution);
        if (failure.best.verdict() != Verdict::TLE) failure.best = original;
    }
    programs.progress.end();
}

}  // namespace grader::search
