#include "workflow/harden/proof.hpp"

#include <algorithm>

#include "judge/evaluate_cached.hpp"
#include "workflow/stress/shrink.hpp"

namespace grader::workflow {
namespace {

constexpr Microseconds time_to_shrink_a_hole = 3 * second;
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

const build::Executable& built_alone(judge::Worker& worker, const Suspect& suspect) {
    return worker.build(suspect.program, sources::Author::contestant);
}

std::vector<Proof> prove(const Hardening& work, judge::Worker& worker, const Probes& tests,
                         Microseconds deadline, Suspect& suspect) {
    suspect.is_tested = now() < deadline;
    if (!suspect.is_tested) return {};
    const build::Executable& built = built_alone(worker, suspect);
    suspect.compiles = built.ready();
    if (!suspect.compiles) return {};
    for (const Probe* test : tests) {
        const Indexes at_stake = subtasks_at_stake(work.rules(), *test, suspect.earned);
        if (at_stake.empty()) continue;
        suspect.is_tested = now() < deadline;
        if (!suspect.is_tested) return {};
        const store::Content input{test->trial.input, test->digest};
        const store::Content answer{test->trial.answer, digest_of(test->trial.answer)};
        if (judge::evaluate_cached(worker, work.rules(), built, {*test->settings, input, answer}).verdict ==
            Verdict::AC)
            continue;
        suspect.fails_a_test = true;
        std::erase_if(suspect.earned, [&](std::size_t subtask) { return contains(at_stake, subtask); });
    }
    std::vector<Proof> proofs;
    for (Exposure exposure : suspect.exposures) {
        std::erase_if(exposure.subtasks,
                      [&](std::size_t subtask) { return !contains(suspect.earned, subtask); });
        if (exposure.subtasks.empty()) continue;
        if (exposure.is_timeout && now() + judge::limits_for(work.rules(), built, 0).time > deadline) {
            suspect.is_tested = false;
            continue;
        }
        const judge::Evaluation evaluation =
            judge::evaluate(worker, work.rules(), built, exposure.probe->as_case());
        if (is_solutions_fault(evaluation))
            proofs.push_back({&suspect, exposure, evaluation, exposure.probe});
    }
    return proofs;
}

// Moves the proof to another input, if it holds there too.
bool try_input(const Hardening& work, const Probe& probe, Proof& proof) {
    const Suspect& suspect = *proof.suspect;
    if (&probe == proof.exposure.probe) return true;
    if (subtasks_at_stake(work.rules(), probe, proof.exposure.subtasks) != proof.exposure.subtasks ||
        (suspect.mutant && suspect.original && !probe.times[*suspect.original]))
        return false;
    judge::Worker& worker = work.pool.worker();
    const build::Executable& built = built_alone(worker, suspect);
    judge::Evaluation evaluation = judge::evaluate(
        worker, work.rules(), built, probe.as_case(),
        {.limits = screening_limits(work.rules(), built, probe), .repeats = judge::Repeats::none});
    // Only the problem's own limits can give these verdicts.
    if (const Verdict verdict = evaluation.result.verdict;
        verdict == Verdict::TLE || verdict == Verdict::OLE) {
        if (verdict != proof.evaluation.result.verdict || proof.exposure.probe->size() <= readable_input)
            return false;
        evaluation = judge::evaluate(worker, work.rules(), built, probe.as_case());
    }
    if (!is_solutions_fault(evaluation) || !work.probes.is_sound(worker, probe)) return false;
    proof.exposure.probe = &probe;
    proof.evaluation = evaluation;
    return true;
}

void shrink_proof(const Hardening& work, Microseconds budget, Proof& proof) {
    const Probe& found = *proof.exposure.probe;
    if (budget <= 0 || (proof.evaluation.result.verdict == Verdict::TLE && found.size() <= readable_input))
        return;
    judge::Worker& worker = work.pool.worker();
    Problem impatient = work.programs.problem();
    if (proof.suspect->mutant) {
        const Limits limits = screening_limits(work.rules(), built_alone(worker, *proof.suspect), found);
        impatient.rules.limits.time = std::min(impatient.rules.limits.time, limits.time);
    }
    NoProgress quiet;
    Diagnostics errors;
    const StressPrograms programs(work.pool, impatient, {proof.suspect->program}, quiet, errors);
    if (!errors.empty()) return;
    Shrinking shrinking{found.trial};
    shrinking.best.outcome = Trial::Outcome::failed;
    shrinking.best.evaluation = proof.evaluation;
    shrink_case(work.pool, programs, work.probes.guess(), shrinking, budget, quiet);

    // A test is for good, so a guess may not take it beyond what a generator prints or the search has tried.
    const Trial& best = shrinking.by_generator ? *shrinking.by_generator : shrinking.best;
    const int distance =
        best.source == Trial::Source::guess ? spec::distance(work.probes.guess(), best.input.text()) : 0;
    if (distance > std::max(found.trial.distance, 1)) return;
    if (const Probe* shrunk = work.probes.from(
            worker,
            {.source = best.source, .recipe = best.recipe, .distance = distance, .input = best.input}))
        try_input(work, *shrunk, proof);
}

}  // namespace

std::vector<Proof> prove_holes(const Hardening& work, const Probes& tests, Microseconds deadline,
                               std::vector<Suspect>& suspects) {
    std::vector<Suspect*> exposed;
    for (Suspect& suspect : suspects) {
        if (!suspect.exposures.empty()) exposed.push_back(&suspect);
    }
    // Each timeout takes the whole limit, so they come last.
    std::stable_partition(exposed.begin(), exposed.end(),
                          [](const Suspect* suspect) { return !suspect->exposures.front().is_timeout; });
    std::vector<std::vector<Proof>> found(exposed.size());
    work.progress.begin("Confirming", exposed.size());
    work.pool.for_each(exposed.size(), [&](judge::Worker& worker, std::size_t index) {
        found[index] = prove(work, worker, tests, deadline, *exposed[index]);
        work.progress.step_done();
    });
    work.progress.end();
    std::vector<Proof> proofs;
    for (const std::vector<Proof>& some : found) append(proofs, some);
    std::stable_sort(proofs.begin(), proofs.end(),
                     [](const Proof& left, const Proof& right) { return left.suspect < right.suspect; });
    return proofs;
}

bool simplify_proofs(const Hardening& work, Microseconds deadline, std::vector<Proof>& proofs) {
    std::vector<Proof*> by_size;
    by_size.reserve(proofs.size());
    for (Proof& proof : proofs) by_size.push_back(&proof);
    std::stable_sort(by_size.begin(), by_size.end(), [](const Proof* left, const Proof* right) {
        return left->first_found->size() < right->first_found->size();
    });
    work.progress.begin("Shrinking", proofs.size());
    Probes chosen;
    for (Proof* proof : by_size) {
        const auto serves = [&](const Probe* probe) {
            return now() < deadline && try_input(work, *probe, *proof);
        };
        if (std::none_of(chosen.begin(), chosen.end(), serves)) {
            shrink_proof(work, std::min(time_to_shrink_a_hole, (deadline - now()) / 2), *proof);
            chosen.push_back(proof->exposure.probe);
        }
        work.progress.step_done();
    }
    work.progress.end();
    return proofs.empty() || now() < deadline;
}

}  // namespace grader::workflow
