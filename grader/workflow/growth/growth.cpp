#include "workflow/growth/growth.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "workflow/growth/fit.hpp"
#include "workflow/growth/sampler.hpp"

namespace grader::workflow {
namespace {

class GrowthStudy {
public:
    GrowthStudy(const Programs& programs, std::size_t solution, Microseconds budget)
        : programs_(programs),
          solution_(solution),
          budget_(budget),
          result_{programs.problem.name, programs.solutions()[solution].name,
                  judge::limits_for(programs.problem.rules, programs.built_solution(solution), 0)} {}

    GrowthResult run(const std::vector<search::SizedInputs>& patterns, Diagnostics& errors) {
        if (const build::Executable& built = programs_.built_solution(solution_); !built.ready()) {
            result_.failure = "it does not compile\n" + built.error;
            return result_;
        }
        programs_.progress.begin("Timing " + result_.solution, 0);
        for (const search::SizedInputs& inputs : patterns) samplers_.emplace_back(inputs, result_);
        if (measure_start_up()) collect(find_slowest(), errors);
        programs_.progress.end();
        return result_;
    }

private:
    // Until this share of the budget is used.
    Microseconds time_left(int percent) const { return started_at_ + budget_ / 100 * percent - now(); }

    void time(judge::Worker& worker, Trial& trial, Microseconds time_limit) const {
        const Limits limits{time_limit, result_.limits.memory, std::max(result_.limits.output, 256 * mib)};
        programs_.time(worker, trial, solution_, {.limits = limits, .repeats = judge::Repeats::none});
    }

    // False if the solution fails even there.
    bool measure_start_up() {
        constexpr int runs = 5;
        for (const Sampler& sampler : samplers_) {
            Trial trial = sampler.inputs.at(programs_.pool.worker(), sampler.inputs.min_size);
            if (!trial.goes_on() || trial.size > std::max<std::int64_t>(sampler.curve.max_size / 16, 3))
                continue;
            GrowthPoint best{trial.size, INT64_MAX, INT64_MAX};
            for (int i = 0; i < runs && (i == 0 || time_left(10) > 0); ++i) {
                time(programs_.pool.worker(), trial, std::max(result_.limits.time, second));
                const TestResult& run = trial.evaluation.result;
                if (!trial.goes_on()) {
                    result_.failure = fmt::format("it is {} already at {} = {}: {}", name_of(run.verdict),
                                                  sampler.curve.size_name, trial.size, run.message);
                    return false;
                }
                best = {trial.size, std::min(best.time, run.time), std::min(best.memory, run.memory)};
            }
            result_.start_up = best;
            return true;
        }
        result_.notes.emplace_back(
            "no input is small enough to show the start-up time, so it is not taken out");
        return true;
    }

    // The samplers take turns, each with one run at a time, until `choose` has no run for any of them.
    void sample(std::span<Sampler> samplers, const std::function<std::optional<TimedRun>(Sampler&)>& choose,
                search::Budget budget) {
        std::vector<std::optional<TimedRun>> runs(samplers.size());
        const auto timed = [&](judge::Worker& worker, std::uint64_t number) {
            Sampler& sampler = samplers[number % runs.size()];
            const std::optional<TimedRun>& run = runs[number % runs.size()] = choose(sampler);
            if (!run) return Trial{};
            programs_.progress.working_on(sampler.curve.pattern);
            Trial trial = sampler.inputs.at(worker, run->size);
            time(worker, trial, run->time_limit);
            return trial;
        };
        std::size_t idle = 0;
        const auto record = [&](const Trial& trial) {
            const std::optional<TimedRun>& run = runs[trial.number % runs.size()];
            if (run) samplers[trial.number % runs.size()].record(*run, trial);
            idle = run ? 0 : idle + 1;
            return idle == runs.size();
        };
        budget.ahead = runs.size();
        search::run(programs_.pool, timed, {.settle = record}, budget);
    }

    void survey(Microseconds goal, const search::Budget& budget) {
        const auto larger = [&](const Sampler& sampler) { return sampler.next_larger(goal); };
        sample(samplers_, larger, budget);
        was_hurried_ =
            std::ranges::any_of(samplers_, [&](const Sampler& one) { return larger(one).has_value(); });
    }

    // A pattern may prove quicker than it seemed, and then the next is studied. One program runs at a time
    // here.
    const Sampler* study_slowest(Microseconds goal) {
        const auto time_of = [](const Sampler* sampler) { return sampler->curve.predicted_time; };
        while (true) {
            Sampler* rough = nullptr;
            Sampler* known = nullptr;
            for (Sampler& sampler : samplers_) {
                Sampler*& slowest = sampler.is_studied ? known : rough;
                if (slowest == nullptr || time_of(&sampler) > time_of(slowest)) slowest = &sampler;
            }
            // A rough prediction is studied if it is 1.5 times the best known, and trusted as it is from 4
            // times on.
            if (rough == nullptr || (known != nullptr && time_of(rough) <= 1.5 * time_of(known)))
                return known;
            if (known != nullptr && time_left(90) < 0)
                return time_of(rough) < 4 * time_of(known) ? known : rough;
            sample({rough, 1}, [&](const Sampler& one) { return one.next_larger(goal); },
                   {.time = time_left(120)});
            sample({rough, 1}, &Sampler::next_for_fit, {.time = time_left(100)});
            rough->is_studied = true;
        }
    }

    const Sampler* find_slowest() {
        const Microseconds long_run = budget_ / 12;
        survey(std::max(40 * millisecond, 4 * noise_of(result_.start_up)),
               {.time = time_left(50), .min_cases = samplers_.size()});
        const Sampler* slowest = study_slowest(long_run);
        if (slowest->curve.predicted_time > static_cast<double>(result_.limits.time)) return slowest;
        // Before it is called fast enough, every pattern should be run at its largest size.
        survey(long_run, {.time = time_left(90)});
        return study_slowest(long_run);
    }

    void collect(const Sampler* slowest, Diagnostics& errors) {
        std::vector<GrowthCurve>& curves = result_.curves;
        for (const Sampler& sampler : samplers_) {
            const GrowthCurve& curve = sampler.curve;
            const bool is_empty = curve.points.empty() && !curve.stop;
            if (const auto& obstacle = sampler.obstacle) {
                result_.notes.push_back(
                    fmt::format("{}: {} sizes have no input: {}{}", curve.pattern, is_empty ? "all" : "some",
                                obstacle->message,
                                obstacle->detail.empty() ? "" : " (" + first_line(obstacle->detail) + ")"));
            }
            if (!is_empty) curves.insert(&sampler == slowest ? curves.begin() : curves.end(), curve);
        }
        if (curves.empty()) {
            result_.failure = "there was no valid input";
            const Diagnostic error =
                samplers_.front().obstacle.value_or(Diagnostic{.message = result_.failure});
            if (!contains(errors, error)) errors.push_back(error);
            return;
        }
        if (std::ranges::all_of(curves, [](const GrowthCurve& curve) { return curve.points.empty(); })) {
            const GrowthStop stop = curves.front().stop.value_or(GrowthStop{});
            result_.failure =
                fmt::format("no run ended well; it is {} already at {} = {}\n{}", name_of(stop.verdict),
                            curves.front().size_name, stop.size, stop.message);
            return curves.clear();
        }
        const auto tells_something = [](const GrowthCurve& curve) {
            return curve.time_law || curve.reaches_max() || curve.stop;
        };
        if (std::ranges::none_of(curves, tells_something)) {
            result_.failure = "only inputs that are too small to show any growth were timed";
            errors.push_back({{result_.solution},
                              result_.failure,
                              "A longer --time, or valid inputs of larger sizes, would show it."});
            return curves.clear();
        }
        std::ranges::stable_sort(curves.begin() + 1, curves.end(), std::greater<>(),
                                 &GrowthCurve::predicted_time);
        if (was_hurried_)
            result_.notes.emplace_back(
                "the time ran out while the patterns were compared; --time gives it longer");
    }

    const Programs& programs_;
    std::size_t solution_;
    Microseconds budget_;
    GrowthResult result_;
    std::vector<Sampler> samplers_;  // one for each pattern
    bool was_hurried_ = false;
    const Microseconds started_at_ = now();
};

}  // namespace

void measure_growth(const Programs& programs, const SearchPlan& plan, GrowthReport& report) {
    try {
        Strings notes;
        const std::vector<search::SizedInputs> patterns = sized_inputs(programs, plan.inputs, notes);
        if (patterns.empty()) {
            return report.errors.push_back({programs.problem.origin.defined_at,
                                            "there are no inputs of growing size", join(notes, "\n")});
        }
        for (std::size_t i = 0; i < programs.solutions().size() && report.errors.empty(); ++i) {
            report.results.push_back(GrowthStudy(programs, i, plan.budget.time).run(patterns, report.errors));
            append(report.results.back().notes, notes);
        }
    } catch (const Interrupted&) {
        report.interrupted = true;
        programs.progress.end();
    }
}

}  // namespace grader::workflow
