#include "workflow/harden/steps.hpp"

#include <algorithm>

#include "judge/evaluate_cached.hpp"
#include "search/shrink.hpp"

namespace grader::workflow {
namespace {

constexpr Microseconds time_to_shrink_each = 3 * second;
// Each step of shrinking a timeout is slow, and an input of this size is easy enough to read.
constexpr Bytes readable_input = 100;

class NoProgress : public Progress {
    void begin(const std::string& /*stage*/, std::size_t /*steps*/) override {}
    void working_on(const std::string& /*item*/) override {}
    void step_done() override {}
    void end() override {}
    void note(const std::string& /*message*/) override {}
};

bool is_solutions_fault(const judge::Evaluation& evaluation) {
    return evaluation.result.verdict != Verdict::AC && evaluation.result.verdict != Verdict::JE;
}

std::vector<Proof> prove(const Hardening& work, judge::Worker& worker, Microseconds deadline,
                         Suspect& suspect) {
    suspect.is_tested = now() < deadline;
    if (!suspect.is_tested) return {};
    const build::Executable& built = built_alone(worker, suspect);
    suspect.compiles = built.ready();
    if (!suspect.compiles) return {};
    for (const TestInput* test : work.tests) {
        const Indexes at_stake = subtasks_at_stake(work.rules(), *test, suspect.earned);
        if (at_stake.empty()) continue;
        suspect.is_tested = now() < deadline;
        if (!suspect.is_tested) return {};
        const store::Content input{test->input, test->digest};
        const store::Content answer{test->answer, digest_of(test->answer)};
        if (judge::evaluate_cached(worker, work.rules(), built, {*test->settings, input, answer}).verdict ==
            Verdict::AC)
            continue;
        suspect.fails_a_test = true;
        take_away(suspect.earned, at_stake);
    }
    std::vector<Proof> proofs;
    for (Counterexample example : suspect.counterexamples) {
        std::erase_if(example.subtasks,
                      [&](std::size_t subtask) { return !contains(suspect.earned, subtask); });
        if (example.subtasks.empty()) continue;
        if (example.is_timeout && now() + judge::limits_for(work.rules(), built, 0).time > deadline) {
            suspect.is_tested = false;
            continue;
        }
        const judge::Evaluation evaluation =
            judge::evaluate(worker, work.rules(), built, example.test->as_case());
        if (is_solutions_fault(evaluation)) proofs.push_back({&suspect, example, evaluation, example.test});
    }
    return proofs;
}

// Moves the proof to another input, if it holds there too.
bool try_input(const Hardening& work, const TestInput& test, Proof& proof) {
    const Suspect& suspect = *proof.suspect;
    if (&test == proof.example.test) return true;
    if (subtasks_at_stake(work.rules(), test, proof.example.subtasks) != proof.example.subtasks ||
        (suspect.mutant && suspect.original && !test.times[*suspect.original]))
        return false;
    judge::Worker& worker = work.worker();
    const build::Executable& built = built_alone(worker, suspect);
    judge::Evaluation evaluation = judge::evaluate(
        worker, work.rules(), built, test.as_case(),
        {.limits = screening_limits(work.rules(), built, test), .repeats = judge::Repeats::none});
    // Only the problem's own limits can give these verdicts.
    if (const Verdict verdict = evaluation.result.verdict;
        verdict == Verdict::TLE || verdict == Verdict::OLE) {
        if (verdict != proof.evaluation.result.verdict || proof.example.test->input.size() <= readable_input)
            return false;
        evaluation = judge::evaluate(worker, work.rules(), built, test.as_case());
    }
    if (!is_solutions_fault(evaluation) || !work.inputs.is_sound(worker, test)) return false;
    proof.example.test = &test;
    proof.evaluation = evaluation;
    return true;
}

// A short array or a slow loop needs its large input, which would take all the time to get nowhere.
void shrink_while_it_pays(const Programs& programs, const spec::Guess& guess, search::Shrinking& shrinking,
                          Microseconds budget) {
    constexpr Bytes large_input = 4 * kib;
    constexpr Microseconds time_to_halve = 500 * millisecond;
    const Microseconds deadline = now() + budget;
    Bytes before = 0;
    do {
        before = shrinking.best.input.size();
        shrinking.ran_out_of_time = false;
        shrink_case(programs, guess, shrinking,
                    std::min(deadline - now(), before > large_input ? time_to_halve : budget));
    } while (shrinking.ran_out_of_time && shrinking.best.input.size() <= before / 2);
}

void shrink_proof(const Hardening& work, Microseconds budget, Proof& proof) {
    const TestInput& found = *proof.example.test;
    if (budget <= 0 ||
        (proof.evaluation.result.verdict == Verdict::TLE && found.input.size() <= readable_input))
        return;
    judge::Worker& worker = work.worker();
    Problem impatient = work.programs.problem;
    if (proof.suspect->mutant) {
        const Limits limits = screening_limits(work.rules(), built_alone(worker, *proof.suspect), found);
        impatient.rules.limits.time = std::min(impatient.rules.limits.time, limits.time);
    }
    NoProgress quiet;
    Diagnostics errors;
    Programs programs(work.programs.pool, impatient, {proof.suspect->program}, quiet, errors);
    if (!errors.empty()) return;
    programs.samples = work.programs.samples;
    search::Shrinking shrinking{found};
    shrinking.best.outcome = Trial::Outcome::failed;
    shrinking.best.evaluation = proof.evaluation;
    shrink_while_it_pays(programs, work.inputs.sources.guess, shrinking, budget);

    // A saved test stays, so it must be an input that the generator printed, or as near to the samples as
    // before.
    const Trial& best = shrinking.by_generator ? *shrinking.by_generator : shrinking.best;
    const int distance = best.origin == Trial::Origin::guess
                             ? spec::distance(work.inputs.sources.guess, best.input.text())
                             : 0;
    if (distance > std::max(found.distance, 1)) return;
    Trial trial{.origin = best.origin, .recipe = best.recipe, .distance = distance, .input = best.input};
    if (const TestInput* shrunk = work.inputs.from(worker, trial)) try_input(work, *shrunk, proof);
}

}  // namespace

std::vector<Proof> confirm_counterexamples(Hardening& work, Microseconds deadline) {
    std::vector<Suspect*> exposed;
    for (Suspect& suspect : work.suspects) {
        if (!suspect.counterexamples.empty()) exposed.push_back(&suspect);
    }
    // Each timeout takes the whole limit, so they come last.
    std::stable_partition(exposed.begin(), exposed.end(), [](const Suspect* suspect) {
        return !suspect->counterexamples.front().is_timeout;
    });
    std::vector<std::vector<Proof>> found(exposed.size());
    work.programs.pool.for_each(work.programs.progress, "Confirming", exposed.size(),
                                [&](judge::Worker& worker, std::size_t index) {
                                    found[index] = prove(work, worker, deadline, *exposed[index]);
                                });
    std::vector<Proof> proofs;
    for (const std::vector<Proof>& some : found) append(proofs, some);
    std::ranges::stable_sort(proofs, {}, &Proof::suspect);
    return proofs;
}

bool simplify_proofs(const Hardening& work, Microseconds deadline, std::vector<Proof>& proofs) {
    std::vector<Proof*> by_size;
    by_size.reserve(proofs.size());
    for (Proof& proof : proofs) by_size.push_back(&proof);
    std::ranges::stable_sort(by_size, {},
                             [](const Proof* proof) { return proof->first_found->input.size(); });
    work.programs.progress.begin("Shrinking", proofs.size());
    Tests chosen;
    for (Proof* proof : by_size) {
        const auto serves = [&](const TestInput* test) {
            return now() < deadline && try_input(work, *test, *proof);
        };
        if (std::ranges::none_of(chosen, serves)) {
            shrink_proof(work, std::min(time_to_shrink_each, (deadline - now()) / 2), *proof);
            chosen.push_back(proof->example.test);
        }
        work.programs.progress.step_done();
    }
    work.programs.progress.end();
    return proofs.empty() || now() < deadline;
}

}  // namespace grader::workflow
