#include "workflow/harden/harden.hpp"

#include <algorithm>

#include "workflow/harden/boundaries.hpp"
#include "workflow/harden/proof.hpp"

namespace grader::workflow {
namespace {

// The share of the time by which each step must end, so that the later ones are left some.
constexpr int percent_for_tests = 50;
constexpr int percent_for_light_cases = 60;
constexpr int percent_for_heavy_cases = 70;
constexpr int percent_for_proofs = 92;
constexpr int percent_more_without_leads = 20;

constexpr std::uint64_t first_round_of_cases = 50;
constexpr std::uint64_t largest_round_of_cases = 400;

// Nothing is won in a subtask of samples.
Indexes subtasks_worth_earning(const Rules& rules) {
    Indexes all;
    Indexes with_points;
    for (std::size_t i = 0; i < rules.subtasks.size(); ++i) {
        all.push_back(i);
        if (rules.subtasks[i].points > 0) with_points.push_back(i);
    }
    return with_points.empty() ? all : with_points;
}

class HardenRun {
public:
    HardenRun(const Hardening& work, const HardenPlan& plan, HardenReport& report)
        : work_(work), plan_(plan), report_(report), totals_{.problem = work.programs.problem().name} {}

    void run(const Prepared& prepared) {
        tests_ = work_.probes.tests(prepared);
        if (!originals_pass()) return;
        started_at_ = now();
        if (!gather_suspects()) return;
        run_tests();
        search();
        if (!report_.errors.empty()) return;
        std::vector<Proof> proofs = prove_holes(work_, tests_, deadline(percent_for_proofs), suspects_);
        if (!simplify_proofs(work_, deadline(100), proofs)) totals_.ran_out_of_time = true;
        count(proofs);
        for (const Proof& proof : proofs) report_.holes.push_back(describe(proof));
        totals_.elapsed = now() - started_at_;
        report_.problems.push_back(totals_);
        if (const std::string reason = proofs.empty() ? why_nothing_was_shown() : ""; !reason.empty()) {
            report_.errors.push_back({work_.programs.problem().origin.defined_at,
                                      reason + ", so the tests were not put to any test"});
        } else if (plan_.save) {
            save(proofs);
        }
    }

private:
    Microseconds deadline(int percent) const { return started_at_ + plan_.time / 100 * percent; }

    bool originals_pass() {
        for (std::size_t i = 0; i < work_.programs.solutions().size(); ++i) {
            const Program& original = work_.programs.solutions()[i];
            totals_.solutions.push_back(original.name);
            const auto failed = std::find_if(tests_.begin(), tests_.end(),
                                             [&](const Probe* test) { return !test->times[i]; });
            if (failed == tests_.end()) continue;
            report_.errors.push_back(
                {{display_path(original.file)},
                 "harden takes this solution to be right, but it fails test " + (*failed)->settings->name,
                 "`grader run` shows how."});
        }
        return report_.errors.empty();
    }

    bool gather_suspects() {
        suspects_ =
            suspects_from(work_.programs, work_.pool.worker().context.builder.languages(), work_.progress);
        for (const Program& submission : plan_.submissions) suspects_.push_back({.program = submission});
        for (Suspect& suspect : suspects_) suspect.earned = subtasks_worth_earning(work_.rules());
        if (suspects_.size() > work_.programs.solutions().size()) return true;
        report_.errors.push_back({work_.programs.problem().origin.defined_at,
                                  "there is nothing to mutate in " + join(totals_.solutions, ", ") +
                                      ", so the tests were not put to any test"});
        return false;
    }

    void run_tests() {
        const Microseconds end = deadline(percent_for_tests);
        build_switched(work_.pool, work_.programs, *tests_.front(), end, suspects_, work_.progress);
        const auto heavy = std::find_if(tests_.begin(), tests_.end(),
                                        [](const Probe* test) { return test->size() > max_light_input; });
        work_.progress.begin("Running the tests", 2 * suspects_.size());
        screen_on_tests(work_, {tests_.begin(), heavy}, end, suspects_);
        screen_on_tests(work_, {heavy, tests_.end()}, end, suspects_);
        work_.progress.end();
    }

    // Making cases may take half of the time that is left, and running the suspects on them the rest.
    void try_cases(int percent, const std::function<Probes(Microseconds deadline)>& make) {
        const bool has_leads = std::any_of(suspects_.begin(), suspects_.end(),
                                           [](const Suspect& suspect) { return !suspect.exposures.empty(); });
        const Microseconds end = deadline(percent + (has_leads ? 0 : percent_more_without_leads));
        const Probes cases = make(now() + (end - now()) / 2);
        if (work_.probes.missed_a_deadline()) totals_.ran_out_of_time = true;
        has_screened_ = has_screened_ || (!cases.empty() && now() < end);
        if (!screen_on_cases(work_, cases, end, suspects_)) totals_.ran_out_of_time = true;
        append(cases_, cases);
    }

    void search() {
        ProbeMaker& probes = work_.probes;
        work_.progress.begin("Searching " + totals_.problem, 0);
        for (std::uint64_t done = 0;
             done < plan_.cases && !totals_.ran_out_of_time && probes.errors().empty();) {
            const std::uint64_t round = std::clamp(done, first_round_of_cases, largest_round_of_cases);
            const std::uint64_t next = done + std::min(round, plan_.cases - done);
            work_.progress.working_on(count_of(done, "case"));
            try_cases(percent_for_light_cases,
                      [&](Microseconds end) { return probes.light_cases(done, next, end); });
            done = next;
        }
        work_.progress.working_on("the largest cases");
        try_cases(percent_for_heavy_cases, [&](Microseconds end) { return probes.heavy_cases(end); });
        work_.progress.end();
        append(report_.errors, probes.errors());
        totals_.cases = cases_.size();
        totals_.is_guessed = probes.is_guessing();
        if (totals_.is_guessed && probes.guess().spec && !probes.guess().is_loose)
            totals_.guessed_spec = probes.guess().spec->one_line();
    }

    // Why finding no hole means nothing; empty if it means something.
    std::string why_nothing_was_shown() const {
        if (totals_.mutants + totals_.submissions == 0) return "no mutant compiles";
        const bool all_are_killed = totals_.killed == totals_.mutants && totals_.submissions == 0;
        const bool has_tried_a_case =
            has_screened_ && totals_.untested < totals_.mutants + totals_.submissions;
        if (all_are_killed || has_tried_a_case) return "";
        if (totals_.ran_out_of_time) return "the --time ran out before any mutant met a new input";
        // A tiny spec may have no inputs but the tests.
        return work_.probes.has_answered_a_case()
                   ? ""
                   : "the search made no input that is valid and that the reference answers";
    }

    void count(const std::vector<Proof>& proofs) {
        std::size_t uncompiled = 0;
        for (const Suspect& suspect : suspects_) {
            const bool is_hole = std::any_of(proofs.begin(), proofs.end(),
                                             [&](const Proof& proof) { return proof.suspect == &suspect; });
            totals_.ran_out_of_time = totals_.ran_out_of_time || !suspect.is_tested;
            if (!suspect.original) ++(suspect.compiles ? totals_.submissions : uncompiled);
            if (!suspect.mutant || !suspect.compiles) continue;
            ++totals_.mutants;
            if (is_hole) {
                ++totals_.exposed;
            } else if (suspect.fails_a_test) {
                ++totals_.killed;
            } else {
                ++(suspect.is_tested ? totals_.alike : totals_.untested);
            }
        }
        if (uncompiled > 0)
            work_.progress.note(count_of(uncompiled, "submission") + " could not be built, and took no part");
    }

    Hole describe(const Proof& proof) const {
        const Suspect& suspect = *proof.suspect;
        const Trial& trial = proof.exposure.probe->trial;
        const auto& recipe = proof.first_found->trial.recipe;
        Hole hole{.problem = totals_.problem,
                  .solution = suspect.program.name,
                  .line = suspect.mutant ? suspect.mutant->line : 0,
                  .change = suspect.mutant ? suspect.mutant->change : "",
                  .changed_line = suspect.changed_line,
                  .earns_all = !suspect.fails_a_test,
                  .verdict = proof.evaluation.result.verdict,
                  .message = proof.evaluation.result.message,
                  .input = trial.input,
                  .expected = trial.answer,
                  .input_path = keep_input(work_.pool.worker().context.cache, trial.input),
                  .found_with = recipe ? work_.programs.describe(*recipe) : Strings{}};
        for (const std::size_t subtask : suspect.earned)
            hole.subtasks.push_back(work_.rules().subtasks[subtask].name);
        return hole;
    }

    void save(const std::vector<Proof>& proofs) {
        Probes chosen;
        for (const Proof& proof : proofs) {
            if (!contains(chosen, proof.exposure.probe)) chosen.push_back(proof.exposure.probe);
        }
        work_.progress.begin("Saving", 0);
        const std::size_t for_holes = chosen.size();
        append(chosen, boundary_cases(work_, tests_, chosen, cases_));
        std::vector<NewTest> tests;
        for (const Probe* probe : chosen) {
            if (auto test = answered_test(work_.pool.worker(), work_.programs, probe->trial.input,
                                          hardening_prefix, report_.errors))
                tests.push_back(std::move(*test));
        }
        work_.progress.end();
        if (!report_.errors.empty()) return;
        std::vector<SavedTest> saved = plan_.save(tests);
        for (std::size_t i = 0; i < for_holes; ++i) saved[i].closes_hole = true;
        append(report_.saved, saved);
    }

    const Hardening& work_;
    const HardenPlan& plan_;
    HardenReport& report_;
    HardenTotals totals_;
    Microseconds started_at_ = 0;
    Probes tests_;
    Probes cases_;
    bool has_screened_ = false;  // on a new input
    std::vector<Suspect> suspects_;
};

}  // namespace

void harden(Pool& pool, const Problem& problem, const HardenPlan& plan, Progress& progress,
            HardenReport& report) {
    StressPrograms programs(pool, problem, plan.originals, progress, report.errors);
    if (!report.errors.empty()) return;
    if (!plan.are_named) programs.skip_missing_toolchains(progress);
    for (std::size_t i = 0; i < programs.solutions().size(); ++i) {
        const build::Executable& built = programs.built_solution(i);
        if (built.status == build::Executable::Status::no_toolchain)
            throw MachineError(built.name + ": " + built.error);
        if (!built.ready())
            return report.errors.push_back(
                {{display_path(programs.solutions()[i].file)}, "it does not compile", built.error});
    }
    const Prepared prepared = prepare(pool, {select(problem, {}, {})}, progress).front();
    append(report.errors, prepared.errors);
    if (!report.errors.empty()) return;
    ProbeMaker probes(pool, programs, plan.seed, progress);
    const Hardening work{pool, progress, programs, probes};
    HardenRun(work, plan, report).run(prepared);
}

}  // namespace grader::workflow
