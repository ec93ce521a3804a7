#include "workflow/stress/stress.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/printable.hpp"
#include "judge/diagnose.hpp"
#include "judge/test_data.hpp"
#include "workflow/samples.hpp"
#include "workflow/stress/shrink.hpp"
#include "workflow/stress/slowest.hpp"

namespace grader::workflow {
namespace {

using Outcome = Trial::Outcome;

bool rests_on_answer(const Trial& trial) {
    const Verdict verdict = trial.evaluation.result.verdict;
    return verdict == Verdict::WA || verdict == Verdict::PC;
}

class StressRun {
public:
    StressRun(Pool& pool, const StressPrograms& programs, const StressPlan& plan, Progress& progress,
              StressReport& report)
        : pool_(pool), programs_(programs), plan_(plan), progress_(progress), report_(report) {}

    void run() {
        if (!solutions_are_built()) return;
        const Problem& problem = programs_.problem();
        const std::vector<TestCase> samples =
            problem.authoring.spec ? std::vector<TestCase>{} : samples_of(problem);
        sources_ = sources_of(programs_, plan_.draws_from_spec, plan_.seeds);
        is_guessing_ = sources_.empty() && !plan_.from;
        if (sources_.empty()) guess_ = spec::guess(inputs_of(samples));
        if (is_guessing_) {
            sources_.push_back(source_of(guess_, plan_.seeds));
            compare_reference_with(samples);
            if (!report_.errors.empty()) return;
        }
        const GuessGuard guard(programs_, guess_.samples);
        Search search{pool_, progress_, programs_, sources_, guard, plan_.search};
        if (plan_.slowest) {
            search.limits.time /= static_cast<Microseconds>(programs_.solutions().size());
            for (std::size_t i = 0; i < programs_.solutions().size() && report_.ok(); ++i)
                find_slowest(search, i);
            return;
        }
        StressTotals& totals = add_totals(programs_.solutions());
        std::optional<Trial> found;
        survive_interrupt([&] {
            found = plan_.from ? try_given(*plan_.from, totals)
                               : search_for_failure(search, totals, report_.errors);
        });
        if (found && !is_problems_fault(*found)) shrink_and_explain(*found);
    }

private:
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
            if (built.status == build::Executable::Status::no_toolchain)
                throw MachineError(built.name + ": " + built.error);
            if (built.ready()) continue;
            report_.failure = {.problem = programs_.problem().name,
                               .solution = built.name,
                               .result = {.verdict = Verdict::CE, .message = built.error}};
            return false;
        }
        return true;
    }

    StressTotals& add_totals(const std::vector<Program>& solutions) {
        StressTotals& totals =
            report_.searches.emplace_back(StressTotals{.problem = programs_.problem().name});
        for (const Program& solution : solutions) totals.solutions.push_back(solution.name);
        const auto is_reference = [&](const Program& solution) {
            const Rules& rules = programs_.problem().rules;
            return rules.needs_answers() && rules.reference && rules.reference->file == solution.file &&
                   programs_.problem().build_overrides.flags.empty();
        };
        totals.checks_outputs =
            plan_.slowest || (programs_.checks_output({}) && !std::ranges::all_of(solutions, is_reference)) ||
            !programs_.problem().rules.checkers.empty();
        if (is_guessing_) totals.samples = guess_.samples.size();
        if (is_guessing_ && guess_.spec && !guess_.is_loose) totals.guessed_spec = guess_.spec->one_line();
        return totals;
    }

    // A reference that disagrees with a sample would make every alarm doubtful.
    void compare_reference_with(const std::vector<TestCase>& samples) {
        const Problem& problem = programs_.problem();
        for (const TestCase& sample : programs_.reference() != nullptr ? samples : std::vector<TestCase>{}) {
            Diagnostics ignored;
            const auto input = make_input(pool_.worker(), problem, sample, ignored);
            const auto answer = input && !sample.answer.empty()
                                    ? make_answer(pool_.worker(), problem, sample, input->content, ignored)
                                    : std::nullopt;
            if (!input || !answer) continue;
            const judge::Case test{sample, input->content.data, answer->content.data};
            const TestResult result = judge::evaluate(pool_.worker(), problem.rules, *programs_.reference(),
                                                      test, {.repeats = judge::Repeats::none})
                                          .result;
            if (result.verdict == Verdict::TLE) return;
            // A brute force need not cope with a large test.
            if (result.verdict == Verdict::AC || result.verdict == Verdict::MLE ||
                input->content.data.size() > small_input)
                continue;
            return report_.errors.push_back(
                {{display_path(problem.rules.reference.value_or(Program{}).file)},
                 fmt::format("the reference is {} on test {} ({}), so nothing was compared with it",
                             name_of(result.verdict), sample.name, first_line(result.message)),
                 "Mend it, or use --checker if several answers are right."});
        }
    }

    std::optional<Trial> try_given(const TestCase& test, StressTotals& totals) {
        const Microseconds started_at = now();
        judge::Worker& worker = pool_.worker();
        const auto input = make_input(worker, programs_.problem(), test, report_.errors);
        if (!input) return std::nullopt;
        Trial trial{.input = input->content.data};
        const auto evaluate_all = [&] {
            for (std::size_t i = 0; i < programs_.solutions().size(); ++i)
                programs_.evaluate(worker, trial, i);
        };
        programs_.validate(worker, trial);
        if (trial.goes_on() && (!test.answer.empty() || test.making.answer_text)) {
            const auto answer =
                make_answer(worker, programs_.problem(), test, input->content, report_.errors);
            if (!answer) return std::nullopt;
            trial.answer = answer->content.data;
            trial.has_stored_answer = totals.checks_outputs = true;
        } else {
            programs_.answer(worker, trial);
        }
        evaluate_all();
        if (trial.goes_on() && trial.is_beyond_reference) {
            programs_.answer_patiently(worker, trial);
            evaluate_all();
        }
        // A crash or a limit can be shrunk without a reference that would be too slow.
        if (trial.has_stored_answer && trial.outcome == Outcome::failed && !rests_on_answer(trial)) {
            Trial asked{.input = trial.input};
            programs_.answer(worker, asked);
            trial.is_beyond_reference = asked.is_beyond_reference || !asked.goes_on();
        }
        totals.cases = totals.distinct = 1;
        totals.elapsed = now() - started_at;
        return trial.goes_on() ? std::nullopt : std::optional(trial);
    }

    bool is_problems_fault(const Trial& trial) {
        if (trial.outcome == Outcome::failed || trial.goes_on()) return false;
        Diagnostic error = trial.error;
        const std::string origin = trial.recipe ? shell_command(programs_.describe(*trial.recipe))
                                   : plan_.from ? plan_.from->name
                                                : "";
        if (!origin.empty()) error.message += " (" + origin + ")";
        if (trial.input.size() > 0)
            error.detail = std::string(
                trim(std::string(trim(error.detail)) + "\ninput:\n" + clip(trial.input.read(0, 300), 200)));
        report_.errors.push_back(error);
        return true;
    }

    // `first` is the case as it was found.
    StressCase describe(const Trial& trial, const Trial& first) const {
        const bool is_guessed = trial.source == Trial::Source::guess && !can_validate(programs_.problem());
        return {.problem = programs_.problem().name,
                .solution = programs_.solutions()[trial.solution].name,
                .result = trial.evaluation.result,
                .input = trial.input,
                .expected = trial.answer,
                .output = trial.evaluation.made.output,
                .found_with = first.recipe ? programs_.describe(*first.recipe) : Strings{},
                .is_guessed = is_guessed,
                .input_to_save = is_guessed ? std::nullopt : std::optional(trial.input),
                .has_stored_answer = trial.has_stored_answer,
                .original_lines = line_count(first.input)};
    }

    void shrink_and_explain(const Trial& first) {
        const Microseconds started_at = now();
        // A large input is mostly slow for its size, and each candidate that is too takes the whole limit.
        const bool is_slow_for_size =
            first.evaluation.result.verdict == Verdict::TLE && first.input.size() > 64 * kib;
        const Microseconds budget = plan_.shrink_time.value_or((is_slow_for_size ? 2 : 10) * second);
        Shrinking shrinking{first};
        const bool lacks_answers =
            first.has_stored_answer && rests_on_answer(first) && !programs_.checks_output({});
        if (!lacks_answers)
            survive_interrupt([&] { shrink_case(pool_, programs_, guess_, shrinking, budget, progress_); });
        StressCase& failure = report_.failure.emplace(describe(shrinking.best, first));
        failure.shrink_time = now() - started_at;
        if (failure.is_guessed) failure.guessed_spec = shrinking.guessed_spec;
        if (failure.is_guessed && shrinking.by_generator)
            failure.generator_input = shrinking.by_generator->input;
        if (failure.is_guessed && first.source != Trial::Source::guess)
            failure.input_to_save = failure.generator_input.value_or(first.input);
        if (report_.interrupted) {
            failure.notes.emplace_back("Shrinking was interrupted; this is the best so far.");
            return;
        }
        if (lacks_answers) {
            failure.notes.emplace_back(
                "Only this input's answer is known; --reference FILE would shrink it.");
        } else if (shrinking.ran_out_of_time) {
            failure.notes.emplace_back(
                "Shrinking ran out of time. The replay command goes on from here; --shrink-time gives it "
                "longer.");
        } else if (!shrinking.could_edit && !can_validate(programs_.problem()) && !failure.is_guessed) {
            failure.notes.emplace_back(
                "A validator (--validator FILE) or a --spec would shrink this further: without one, an "
                "edited input might not be legal.");
        }
        if (failure.result.verdict != Verdict::WA && failure.result.verdict != Verdict::RE) return;
        progress_.begin("Checking with sanitizers", 0);
        survive_interrupt([&] {
            explain_failure(pool_.worker(), programs_.problem().rules, programs_.solutions()[first.solution],
                            programs_.case_of(shrinking.best), failure.result);
        });
        progress_.end();
    }

    void find_slowest(const Search& search, std::size_t solution) {
        std::optional<Trial> slowest;
        survive_interrupt([&] {
            search_for_slowest(search, solution, add_totals({programs_.solutions()[solution]}), slowest);
        });
        if (!slowest && !report_.interrupted)
            report_.errors.push_back(
                {programs_.problem().origin.defined_at, "the validator rejected every input"});
        if (!slowest || is_problems_fault(*slowest)) return;
        if (slowest->outcome == Outcome::failed) {
            report_.failure = describe(*slowest, *slowest);
        } else {
            report_.slowest.push_back(describe(*slowest, *slowest));
        }
    }

    Pool& pool_;
    const StressPrograms& programs_;
    const StressPlan& plan_;
    Progress& progress_;
    StressReport& report_;
    CaseSources sources_;
    spec::Guess guess_;
    bool is_guessing_ = false;
};

}  // namespace

void stress(Pool& pool, const StressPrograms& programs, const StressPlan& plan, Progress& progress,
            StressReport& report) {
    StressRun(pool, programs, plan, progress, report).run();
}

}  // namespace grader::workflow
