#include "workflow/harden/harden.hpp"

#include <algorithm>

#include "workflow/harden/steps.hpp"

namespace grader::workflow {
namespace {

// The share of the time by which each step must end, so that the later ones are left some.
constexpr int percent_for_tests = 50;
constexpr int percent_for_light_cases = 60;
constexpr int percent_for_heavy_cases = 70;
constexpr int percent_for_proofs = 92;
constexpr int percent_more_if_nothing_is_found = 20;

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
    HardenRun(const Programs& programs, const HardenPlan& plan, HardenReport& report)
        : programs_(programs),
          progress_(programs.progress),
          plan_(plan),
          report_(report),
          totals_{.problem = programs.problem.name},
          inputs_(programs, plan.inputs),
          work_{programs, inputs_} {}

    void run(const Prepared& prepared) {
        work_.tests = inputs_.of_problem(prepared);
        if (!originals_pass()) return;
        started_at_ = now();
        if (!gather_suspects()) return;
        run_tests();
        search();
        if (!report_.errors.empty()) return;
        std::vector<Proof> proofs = confirm_counterexamples(work_, deadline(percent_for_proofs));
        if (!simplify_proofs(work_, deadline(100), proofs)) totals_.ran_out_of_time = true;
        count(proofs);
        for (const Proof& proof : proofs) report_.wrong_programs.push_back(describe(proof));
        totals_.elapsed = now() - started_at_;
        report_.problems.push_back(totals_);
        if (proofs.empty()) refuse_empty_result(why_nothing_was_shown());
        if (report_.errors.empty() && plan_.save) save(proofs);
    }

private:
    void refuse_empty_result(const std::string& reason) {
        if (!reason.empty())
            report_.errors.push_back(
                {programs_.problem.origin.defined_at, reason + ", so the tests were not put to any test"});
    }

    Microseconds deadline(int percent) const { return started_at_ + plan_.budget.time / 100 * percent; }

    bool originals_pass() {
        for (std::size_t i = 0; i < programs_.solutions().size(); ++i) {
            const Program& original = programs_.solutions()[i];
            totals_.solutions.push_back(original.name);
            const auto failed =
                std::ranges::find_if(work_.tests, [&](const TestInput* test) { return !test->times[i]; });
            if (failed == work_.tests.end()) continue;
            report_.errors.push_back(
                {{display_path(original.file)},
                 "harden takes this solution to be right, but it fails test " + (*failed)->settings->name,
                 "`grader run` shows how."});
        }
        return report_.errors.empty();
    }

    bool gather_suspects() {
        work_.suspects = suspects_from(programs_);
        for (const Program& submission : plan_.submissions) work_.suspects.push_back({.program = submission});
        for (Suspect& suspect : work_.suspects) suspect.earned = subtasks_worth_earning(work_.rules());
        if (work_.suspects.size() > programs_.solutions().size()) return true;
        refuse_empty_result("there is nothing to mutate in " + join(totals_.solutions, ", "));
        return false;
    }

    void run_tests() {
        const Microseconds end = deadline(percent_for_tests);
        build_switched(work_, end);
        const auto heavy = std::ranges::find_if(
            work_.tests, [](const TestInput* test) { return test->input.size() > max_light_input; });
        progress_.begin("Running the tests", 2 * work_.suspects.size());
        screen_on_tests(work_, {work_.tests.begin(), heavy}, end);
        screen_on_tests(work_, {heavy, work_.tests.end()}, end);
        progress_.end();
    }

    // Making cases may take half of the time that is left, and running the suspects on them the rest.
    void try_cases(int percent, const std::function<Tests(Microseconds time)>& make) {
        const bool has_found = std::ranges::any_of(
            work_.suspects, [](const Suspect& suspect) { return !suspect.counterexamples.empty(); });
        const Microseconds end = deadline(percent + (has_found ? 0 : percent_more_if_nothing_is_found));
        const Tests cases = make((end - now()) / 2);
        has_screened_ = has_screened_ || (!cases.empty() && now() < end);
        if (!screen_on_cases(work_, cases, end) || inputs_.ran_out_of_time) totals_.ran_out_of_time = true;
        append(work_.cases, cases);
    }

    void search() {
        progress_.begin("Searching " + totals_.problem, 0);
        const std::uint64_t& done = inputs_.cases_drawn;
        while (done < plan_.budget.cases && !totals_.ran_out_of_time && inputs_.errors.empty()) {
            const std::uint64_t round = std::min(
                std::clamp(done, first_round_of_cases, largest_round_of_cases), plan_.budget.cases - done);
            progress_.working_on(count_of(done, "case"));
            try_cases(percent_for_light_cases, [&](Microseconds time) {
                return inputs_.light_cases({round, time});
            });
        }
        progress_.working_on("the largest cases");
        try_cases(percent_for_heavy_cases, [&](Microseconds time) { return inputs_.heavy_cases(time); });
        progress_.end();
        append(report_.errors, inputs_.errors);
        totals_.cases = work_.cases.size();
        totals_.is_guessed = inputs_.sources.are_guessed();
        totals_.guessed_spec = inputs_.sources.guessed_spec();
    }

    // Why finding no wrong program means nothing; empty if it means something.
    std::string why_nothing_was_shown() const {
        if (totals_.mutants + totals_.submissions == 0) return "no mutant compiles";
        const bool all_are_killed = totals_.killed == totals_.mutants && totals_.submissions == 0;
        const bool has_tried_a_case =
            has_screened_ && totals_.untested < totals_.mutants + totals_.submissions;
        if (all_are_killed || has_tried_a_case) return "";
        if (totals_.ran_out_of_time) return "the --time ran out before any mutant met a new input";
        // A tiny spec may have no inputs but the tests.
        return inputs_.has_answered_a_case
                   ? ""
                   : "the search made no input that is valid and that the reference answers";
    }

    void count(const std::vector<Proof>& proofs) {
        std::size_t uncompiled = 0;
        for (const Suspect& suspect : work_.suspects) {
            totals_.ran_out_of_time = totals_.ran_out_of_time || !suspect.is_tested;
            if (!suspect.original) ++(suspect.compiles ? totals_.submissions : uncompiled);
            if (!suspect.mutant || !suspect.compiles) continue;
            ++totals_.mutants;
            if (std::ranges::count(proofs, &suspect, &Proof::suspect) > 0) {
                ++totals_.exposed;
            } else if (suspect.fails_a_test) {
                ++totals_.killed;
            } else {
                ++(suspect.is_tested ? totals_.alike : totals_.untested);
            }
        }
        if (uncompiled > 0)
            progress_.note(count_of(uncompiled, "submission") + " could not be built, and took no part");
    }

    WrongProgram describe(const Proof& proof) const {
        const Suspect& suspect = *proof.suspect;
        WrongProgram wrong{.failure = programs_.describe(*proof.example.test, *proof.first_found),
                           .line = suspect.mutant ? suspect.mutant->line : 0,
                           .change = suspect.mutant ? suspect.mutant->change : "",
                           .changed_line = suspect.changed_line,
                           .earns_all = !suspect.fails_a_test};
        wrong.failure.solution = suspect.program.name;
        wrong.failure.result = proof.evaluation.result;
        wrong.failure.input_path = keep_input(work_.worker().context.cache, wrong.failure.input);
        for (const std::size_t subtask : suspect.earned)
            wrong.subtasks.push_back(work_.rules().subtasks[subtask].name);
        return wrong;
    }

    void save(const std::vector<Proof>& proofs) {
        Tests chosen;
        for (const Proof& proof : proofs) {
            if (!contains(chosen, proof.example.test)) chosen.push_back(proof.example.test);
        }
        progress_.begin("Saving", 0);
        const std::size_t counterexamples = chosen.size();
        append(chosen, boundary_cases(work_, chosen));
        std::vector<NewTest> tests;
        for (const TestInput* one : chosen) {
            if (auto test =
                    answered_test(work_.worker(), programs_, one->input, hardening_prefix, report_.errors))
                tests.push_back(std::move(*test));
        }
        progress_.end();
        if (!report_.errors.empty()) return;
        std::vector<SavedTest> saved = plan_.save(tests);
        for (std::size_t i = 0; i < counterexamples; ++i) saved[i].stops_wrong_program = true;
        append(report_.saved, saved);
    }

    const Programs& programs_;
    Progress& progress_;
    const HardenPlan& plan_;
    HardenReport& report_;
    HardenTotals totals_;
    TestInputs inputs_;
    Hardening work_;
    Microseconds started_at_ = 0;
    bool has_screened_ = false;  // on a new input
};

}  // namespace

void harden(const Programs& programs, const HardenPlan& plan, HardenReport& report) {
    for (std::size_t i = 0; i < programs.solutions().size(); ++i) {
        if (const build::Executable& built = programs.built_solution(i); !built.ready())
            return report.errors.push_back(
                {{display_path(programs.solutions()[i].file)}, "it does not compile", built.error});
    }
    const Prepared prepared =
        prepare(programs.pool, {select(programs.problem, {}, {})}, programs.progress).front();
    append(report.errors, prepared.errors);
    if (report.errors.empty()) HardenRun(programs, plan, report).run(prepared);
}

}  // namespace grader::workflow
