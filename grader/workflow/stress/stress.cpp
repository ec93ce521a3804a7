#include "workflow/stress/stress.hpp"

#include <fmt/format.h>

#include "base/printable.hpp"
#include "judge/diagnose.hpp"
#include "judge/test_data.hpp"
#include "workflow/stress/shrink.hpp"

namespace grader::workflow {
namespace {

using Outcome = Trial::Outcome;

class StressRun {
public:
    StressRun(Pool& pool, const StressPrograms& programs, const StressPlan& plan, Progress& progress,
              StressReport& report)
        : pool_(pool), programs_(programs), plan_(plan), progress_(progress), report_(report) {}

    void run() {
        if (!solutions_are_built()) return;
        if (plan_.slowest) {
            for (std::size_t i = 0; i < programs_.solutions().size() && report_.ok(); ++i) find_slowest(i);
            return;
        }
        StressTotals& totals = add_totals(programs_.solutions());
        std::optional<FoundCase> find;
        survive_interrupt([&] {
            find = plan_.from ? try_given(*plan_.from, totals)
                              : search_for_failure(pool_, programs_, plan_.search, progress_, totals,
                                                   report_.errors);
        });
        if (find && !is_problems_fault(*find)) shrink_and_explain(*find);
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
        return totals;
    }

    std::optional<FoundCase> try_given(const TestCase& test, StressTotals& totals) {
        const Microseconds started_at = now();
        const auto input = make_input(pool_.worker(), programs_.problem(), test, report_.errors);
        if (!input) return std::nullopt;
        Trial trial{.input = input->content.data};
        programs_.validate(pool_.worker(), trial);
        programs_.answer_patiently(pool_.worker(), trial);
        for (std::size_t i = 0; i < programs_.solutions().size(); ++i)
            programs_.evaluate(pool_.worker(), trial, i);
        totals.cases = totals.distinct = 1;
        totals.elapsed = now() - started_at;
        return trial.outcome == Outcome::passed ? std::nullopt : std::optional(FoundCase{trial});
    }

    bool is_problems_fault(const FoundCase& find) {
        const Trial& trial = find.trial;
        if (trial.outcome == Outcome::failed || trial.outcome == Outcome::passed) return false;
        Diagnostic error = trial.error;
        error.message += " (" +
                         (find.recipe  ? shell_command(programs_.describe(*find.recipe))
                          : plan_.from ? plan_.from->name
                                       : "") +
                         ")";
        if (trial.input.size() > 0)
            error.detail = std::string(
                trim(std::string(trim(error.detail)) + "\ninput:\n" + clip(trial.input.read(0, 300), 200)));
        report_.errors.push_back(error);
        return true;
    }

    StressCase describe(const FoundCase& find) const {
        const Trial& trial = find.trial;
        return {.problem = programs_.problem().name,
                .solution = programs_.solutions()[trial.solution].name,
                .result = trial.evaluation.result,
                .input = trial.input,
                .expected = trial.answer,
                .output = trial.evaluation.made.output,
                .found_with = find.recipe ? programs_.describe(*find.recipe) : Strings{},
                .original_lines = line_count(trial.input)};
    }

    void shrink_and_explain(FoundCase find) {
        const std::int64_t original_lines = line_count(find.trial.input);
        const Microseconds started_at = now();
        bool finished = false;
        survive_interrupt(
            [&] { finished = shrink_case(pool_, programs_, find, plan_.shrink_time, progress_); });
        StressCase& failure = report_.failure.emplace(describe(find));
        failure.original_lines = original_lines;
        failure.shrink_time = now() - started_at;
        if (report_.interrupted) {
            failure.notes.emplace_back("Shrinking was interrupted; this is the best so far.");
            return;
        }
        if (programs_.problem().authoring.validators.empty()) {
            failure.notes.emplace_back(
                "A validator (--validator FILE) would shrink this further: without one, an edited input "
                "might not be legal.");
        } else if (!finished && plan_.shrink_time > 0) {
            failure.notes.emplace_back(
                "Shrinking ran out of time. The replay command goes on from here; --shrink-time gives it "
                "longer.");
        }
        if (failure.result.verdict != Verdict::WA && failure.result.verdict != Verdict::RE) return;
        progress_.begin("Checking with sanitizers", 0);
        survive_interrupt([&] {
            explain_failure(pool_.worker(), programs_.problem().rules,
                            programs_.solutions()[find.trial.solution], programs_.case_of(find.trial),
                            failure.result);
        });
        progress_.end();
    }

    void find_slowest(std::size_t solution) {
        SearchLimits limits = plan_.search;
        limits.time /= static_cast<Microseconds>(programs_.solutions().size());
        std::optional<FoundCase> find;
        survive_interrupt([&] {
            search_for_slowest(pool_, programs_, solution, limits, progress_,
                               add_totals({programs_.solutions()[solution]}), find);
        });
        if (!find || is_problems_fault(*find)) return;
        if (find->trial.outcome == Outcome::failed) {
            report_.failure = describe(*find);
        } else {
            report_.slowest.push_back(describe(*find));
        }
    }

    Pool& pool_;
    const StressPrograms& programs_;
    const StressPlan& plan_;
    Progress& progress_;
    StressReport& report_;
};

}  // namespace

void stress(Pool& pool, const StressPrograms& programs, const StressPlan& plan, Progress& progress,
            StressReport& report) {
    StressRun(pool, programs, plan, progress, report).run();
}

}  // namespace grader::workflow
