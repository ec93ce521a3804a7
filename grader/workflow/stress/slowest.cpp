#include "workflow/stress/slowest.hpp"

#include <algorithm>

#include "workflow/stress/counter.hpp"

namespace grader::workflow {
namespace {

using judge::Worker;
using Outcome = Trial::Outcome;

void time_solution(Worker& worker, const StressPrograms& programs, std::size_t solution, Trial& trial) {
    if (!trial.goes_on()) return;
    trial.solution = solution;
    trial.evaluation = judge::evaluate(worker, programs.problem().rules, programs.built_solution(solution),
                                       programs.case_of(trial),
                                       {.check = [](const Data& /*output*/) { return judge::Check{}; }});
    if (trial.evaluation.result.verdict != Verdict::AC) trial.outcome = Outcome::failed;
}

}  // namespace

void search_for_slowest(const Search& search, std::size_t solution, StressTotals& totals,
                        std::optional<Trial>& slowest) {
    const StressPrograms& programs = search.programs;
    search.progress.begin("Timing " + programs.solutions()[solution].name, 0);
    Counter counter(totals, search.progress);
    const auto time_of = [](const Trial& trial) { return trial.evaluation.result.time; };
    const auto is_over = [&] {
        return totals.cases >= search.limits.cases || (slowest && !slowest->goes_on()) ||
               (totals.cases > 0 && counter.elapsed() >= search.limits.time);
    };
    while (!is_over()) {
        std::vector<Trial> round(
            std::min<std::uint64_t>(2 * search.pool.size(), search.limits.cases - totals.cases));
        search.pool.for_each(round.size(), [&](Worker& worker, std::size_t index) {
            const std::uint64_t number = totals.cases + index;
            const CaseSource& source = *search.sources[number % search.sources.size()];
            Trial& trial = round[index] =
                source.make_heavy(worker, number / search.sources.size(), slowest ? &*slowest : nullptr);
            programs.validate(worker, trial);
            time_solution(worker, programs, solution, trial);
            // A record must be set twice, or noise would win.
            if (slowest && trial.goes_on() && time_of(trial) > time_of(*slowest)) {
                Trial again = trial;
                time_solution(worker, programs, solution, again);
                if (time_of(again) < time_of(trial)) trial = again;
            }
        });
        for (const Trial& trial : round) {
            counter.count(digest_of(trial.input).number());
            totals.dropped += trial.outcome == Outcome::dropped ? 1 : 0;
            if (trial.outcome == Outcome::dropped || (slowest && !slowest->goes_on())) continue;
            if (!slowest || !trial.goes_on() || time_of(trial) > time_of(*slowest)) slowest = trial;
        }
    }
    search.progress.end();
    for (const auto& source : search.sources) {
        const std::string shape = slowest ? source->shape_of(*slowest) : "";
        if (!shape.empty())
            search.progress.note("the shape of the input for " + programs.solutions()[solution].name + ": " +
                                 shape);
    }
}

}  // namespace grader::workflow
