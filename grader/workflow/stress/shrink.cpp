#include "workflow/stress/shrink.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <map>

#include "shrink/by_generator.hpp"
#include "shrink/by_text.hpp"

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
    Shrinker(Pool& pool, const StressPrograms& programs, FoundCase& find, Microseconds budget,
             Progress& progress)
        : pool_(pool),
          programs_(programs),
          find_(find),
          progress_(progress),
          deadline_(now() + budget),
          best_(find.trial.input.text()) {}

    bool run() {
        const bool has_validator = !programs_.problem().authoring.validators.empty();
        if (find_.recipe) shrink_with_generator(*find_.recipe, has_validator);
        if (has_validator) shrink::shrink_text(*this);
        return !out_of_time_;
    }

    const std::string& best() const override { return best_; }
    const shrink::GeneratorCall& best_call() const override { return call_; }

    std::optional<std::size_t> adopt_first(std::size_t count,
                                           const std::function<Variants(std::size_t)>& candidate) override {
        return adopt(count, [&](Worker& worker, std::size_t index) -> std::optional<Success> {
            for (const auto& variant : candidate(index)) {
                Trial trial{.input = Data::of(variant())};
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
            if (success.trial.outcome != Outcome::passed || judge(worker, success.trial) != Judgement::fails)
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
        for (const std::size_t seeds : {4U, 32U, 128U}) {
            shrink::shrink_arguments(*this, parameters, seeds);
            shrink::shrink_draws(*this, parameters);
        }
    }

    Success generate(Worker& worker, const shrink::GeneratorCall& call) const {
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

        programs_.validate(worker, trial);
        const bool is_valid = trial.outcome == Outcome::passed;
        programs_.answer(worker, trial);
        programs_.evaluate(worker, trial, find_.trial.solution);
        if (trial.outcome == Outcome::failed &&
            trial.evaluation.result.verdict == find_.trial.evaluation.result.verdict)
            return Judgement::fails;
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
        find_.trial = std::move(winner->trial);
        call_ = std::move(winner->call);
        best_ = find_.trial.input.text();
        progress_.working_on(count_of(static_cast<std::uint64_t>(line_count(find_.trial.input)), "line") +
                             ", " + format_size(find_.trial.input.size()));
        return first;
    }

    Pool& pool_;
    const StressPrograms& programs_;
    FoundCase& find_;
    Progress& progress_;
    const Microseconds deadline_;
    std::atomic<bool> out_of_time_ = false;
    std::size_t generator_runs_left_ = SIZE_MAX;
    std::string best_;
    shrink::GeneratorCall call_;
    std::mutex mutex_;
    std::map<Digest, Judgement> rejected_;
};

}  // namespace

bool shrink_case(Pool& pool, const StressPrograms& programs, FoundCase& find, Microseconds budget,
                 Progress& progress) {
    if (budget <= 0 || find.trial.input.size() > max_shrinkable_size) return false;
    progress.begin("Shrinking", 0);
    const bool finished = Shrinker(pool, programs, find, budget, progress).run();
    progress.end();
    return finished;
}

}  // namespace grader::workflow
