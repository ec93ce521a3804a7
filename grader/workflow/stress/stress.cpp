#include "workflow/stress/stress.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/printable.hpp"
#include "judge/diagnose.hpp"
#include "judge/test_data.hpp"
#include "search/goals.hpp"
#include "search/shrink.hpp"
#include "workflow/samples.hpp"
#include "workflow/stress/save_case.hpp"

namespace grader::workflow {
namespace {

class StressRun {
public:
    StressRun(const Programs& programs, const StressPlan& plan, StressReport& report)
        : programs_(programs),
          problem_(programs.problem),
          progress_(programs.progress),
          worker_(programs.pool.worker()),
          plan_(plan),
          report_(report),
          inputs_(programs, plan.inputs, programs.patterns().empty() ? programs.samples : Strings{}) {}

    void run() {
        if (!solutions_are_built()) return;
        if (is_guessing() || (!plan_.from && !unread_of(problem_).empty())) compare_reference_with_samples();
        if (!report_.errors.empty()) return;
        if (plan_.slowest) {
            for (std::size_t i = 0; i < programs_.solutions().size() && report_.ok(); ++i) find_slowest(i);
            return;
        }
        StressTotals& totals = add_totals(programs_.solutions());
        search::Finds finds;
        survive_interrupt([&] {
            finds = plan_.from ? search::Finds{try_given(*plan_.from, totals)}
                               : find_failure(programs_, inputs_, plan_.budget, totals, report_.errors);
        });
        if (finds.failure && !is_problems_fault(*finds.failure)) shrink_and_explain(*finds.failure);
        for (const auto& [trial, list] : {std::pair{finds.lucky, &report_.undefined_behaviour},
                                          {finds.undecided, &report_.differences}}) {
            if (!trial || finds.failure) continue;
            StressCase& shown = list->emplace_back(programs_.describe(*trial, *trial));
            shown.result.evidence =
                std::make_shared<Evidence>(Evidence{.diagnosis = trial->undefined_behaviour});
            shown.input_path = keep_input(worker_.context.cache, shown.input);
        }
    }

private:
    bool is_guessing() const { return inputs_.are_guessed() && !plan_.from; }

    template <typename Work>
    void survive_interrupt(const Work& work) {
        try {
            work();
        } catch (const Interrupted&) {
            report_.interrupted = true;
            progress_.end();
        }
    }

    bool solutions_are_built() {
        for (std::size_t i = 0; i < programs_.solutions().size(); ++i) {
            const build::Executable& built = programs_.built_solution(i);
            if (built.ready()) continue;
            report_.failure = {.problem = problem_.name,
                               .solution = built.name,
                               .result = {.verdict = Verdict::CE, .message = built.error}};
            return false;
        }
        return true;
    }

    StressTotals& add_totals(const std::vector<Program>& solutions) {
        StressTotals& totals = report_.searches.emplace_back(StressTotals{.problem = problem_.name});
        for (const Program& solution : solutions) totals.solutions.push_back(solution.name);
        const auto is_reference = [&](const Program& solution) {
            const Rules& rules = problem_.rules;
            return rules.needs_answers() && rules.reference && rules.reference->file == solution.file &&
                   problem_.build_overrides.flags.empty();
        };
        totals.checks_outputs =
            plan_.slowest || (programs_.checks_output({}) && !std::ranges::all_of(solutions, is_reference)) ||
            !problem_.rules.checkers.empty();
        if (is_guessing()) totals.samples = inputs_.guess.samples.size();
        if (is_guessing()) totals.guessed_spec = inputs_.guessed_spec();
        return totals;
    }

    // A reference that disagrees with a sample would make every alarm doubtful.
    void compare_reference_with_samples() {
        if (programs_.reference() == nullptr) return;
        for (const TestCase& sample : samples_of(problem_)) {
            Diagnostics ignored;
            const auto input = make_input(worker_, problem_, sample, ignored);
            const auto answer = input && !sample.answer.empty()
                                    ? make_answer(worker_, problem_, sample, input->content, ignored)
                                    : std::nullopt;
            if (!input || !answer) continue;
            const judge::Case test{sample, input->content.data, answer->content.data};
            const TestResult result = judge::evaluate(worker_, problem_.rules, *programs_.reference(), test,
                                                      {.repeats = judge::Repeats::none})
                                          .result;
            if (result.verdict == Verdict::TLE) return;
            // A brute force need not cope with a large test.
            if (result.verdict == Verdict::AC || result.verdict == Verdict::MLE ||
                (result.verdict == Verdict::JE && problem_.rules.has_several_answers) ||
                input->content.data.size() > search::small_input)
                continue;
            return report_.errors.push_back(
                {{display_path(problem_.rules.reference.value_or(Program{}).file)},
                 fmt::format("the reference is {} on test {} ({}), so nothing was compared with it",
                             name_of(result.verdict), sample.name, first_line(result.message)),
                 "Mend it, or use --checker if several answers are right."});
        }
    }

    std::optional<Trial> try_given(const TestCase& test, StressTotals& totals) {
        const Microseconds started_at = now();
        const auto input = make_input(worker_, problem_, test, report_.errors);
        if (!input) return std::nullopt;
        Trial trial{.input = input->content.data};
        programs_.validate(worker_, trial);
        if (trial.goes_on() && (!test.answer.empty() || test.data_source.answer_text)) {
            const auto answer = make_answer(worker_, problem_, test, input->content, report_.errors);
            if (!answer) return std::nullopt;
            trial.answer = answer->content.data;
            trial.has_stored_answer = totals.checks_outputs = true;
        } else {
            programs_.answer(worker_, trial);
        }
        programs_.evaluate_all(worker_, trial);
        if (trial.goes_on() && trial.is_beyond_reference) {
            programs_.answer_patiently(worker_, trial);
            programs_.evaluate_all(worker_, trial);
        }
        // A crash or a limit can be shrunk without a reference that would be too slow.
        if (trial.has_stored_answer && trial.outcome == Trial::Outcome::failed && !trial.has_wrong_output()) {
            Trial asked{.input = trial.input};
            programs_.answer(worker_, asked);
            trial.is_beyond_reference = asked.is_beyond_reference || !asked.goes_on();
        }
        totals.cases = totals.distinct = 1;
        totals.undecided = trial.is_undecided ? 1 : 0;
        totals.elapsed = now() - started_at;
        return trial.goes_on() ? std::nullopt : std::optional(trial);
    }

    bool is_problems_fault(const Trial& trial) {
        if (trial.outcome != Trial::Outcome::broken) return false;
        report_.errors.push_back(programs_.describe_fault(trial, plan_.from ? plan_.from->name : ""));
        return true;
    }

    void shrink_and_explain(const Trial& first) {
        const Microseconds started_at = now();
        // A large input is mostly slow for its size, and each candidate that is still slow takes the whole
        // limit.
        const bool is_slow_for_size = first.verdict() == Verdict::TLE && first.input.size() > 64 * kib;
        const Microseconds budget = plan_.shrink_time.value_or((is_slow_for_size ? 2 : 10) * second);
        search::Shrinking shrinking{first};
        const bool lacks_answers =
            first.has_stored_answer && first.has_wrong_output() && !programs_.checks_output({});
        if (!lacks_answers)
            survive_interrupt([&] { shrink_case(programs_, inputs_.guess, shrinking, budget); });
        StressCase& failure = report_.failure.emplace(programs_.describe(shrinking.best, first));
        failure.shrink_time = now() - started_at;
        if (failure.is_guessed) failure.guessed_spec = shrinking.guessed_spec;
        if (failure.is_guessed && shrinking.by_generator)
            failure.generator_input = shrinking.by_generator->input;
        if (failure.is_guessed && first.origin != Trial::Origin::guess)
            failure.input_to_save = failure.generator_input.value_or(first.input);
        if (report_.interrupted) {
            failure.notes.emplace_back("Shrinking was interrupted; this is the best so far.");
            return;
        }
        if (lacks_answers) {
            failure.notes.emplace_back(
                "Only this input's answer is known; --reference FILE would shrink it.");
        } else if (shrinking.is_too_large) {
            failure.notes.emplace_back("This input is too large to shrink; try smaller ranges.");
        } else if (shrinking.ran_out_of_time) {
            failure.notes.emplace_back(
                "Shrinking ran out of time. The replay command goes on from here; --shrink-time gives it "
                "longer.");
        } else if (!shrinking.could_edit && !can_validate(problem_) && !failure.is_guessed) {
            failure.notes.emplace_back(
                "A validator (--validator FILE) or a --spec would shrink this further: without one, an "
                "edited input might not be legal.");
        }
        if (!contains(Verdicts{Verdict::WA, Verdict::RE, Verdict::TLE}, failure.result.verdict)) return;
        progress_.begin("Looking for the cause", 0);
        survive_interrupt([&] {
            explain_failure(worker_, problem_.rules, programs_.solutions()[first.solution],
                            programs_.case_of(shrinking.best), failure.result, &failure.output);
        });
        progress_.end();
    }

    void find_slowest(std::size_t solution) {
        const Program& program = programs_.solutions()[solution];
        search::Budget budget = plan_.budget;
        budget.time /= std::ssize(programs_.solutions());
        std::optional<Trial> slowest;
        progress_.begin("Timing " + program.name, 0);
        survive_interrupt([&] {
            search::find_slowest(programs_, inputs_, budget, solution, add_totals({program}), slowest);
        });
        progress_.end();
        if (!slowest && !report_.interrupted)
            report_.errors.push_back({problem_.origin.defined_at, "the validator rejected every input"});
        if (!slowest || is_problems_fault(*slowest)) return;
        if (const auto& shape = slowest->shape)
            progress_.note("the shape of the input for " + program.name +
                           (shape->is_variation ? ": a variation of: " : ": ") + shape->name);
        (slowest->goes_on() ? report_.slowest.emplace_back() : report_.failure.emplace()) =
            programs_.describe(*slowest, *slowest);
    }

    const Programs& programs_;
    const Problem& problem_;
    Progress& progress_;
    judge::Worker& worker_;
    const StressPlan& plan_;
    StressReport& report_;
    const search::Inputs inputs_;
};

}  // namespace

void stress(const Programs& programs, const StressPlan& plan, StressReport& report) {
    StressRun(programs, plan, report).run();
}

}  // namespace grader::workflow
