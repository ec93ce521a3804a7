#include "workflow/growth/growth.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "workflow/growth/climb.hpp"
#include "workflow/growth/fit.hpp"

namespace grader::workflow {
namespace {

using judge::Worker;

std::string reason_in(const Diagnostic& obstacle) {
    return obstacle.message + (obstacle.detail.empty() ? "" : " (" + first_line(obstacle.detail) + ")");
}

class GrowthStudy {
public:
    GrowthStudy(Pool& pool, const StressPrograms& programs, std::size_t solution,
                std::vector<Ladder>& ladders, Microseconds budget, Progress& progress)
        : pool_(pool),
          ladders_(ladders),
          budget_(budget),
          progress_(progress),
          climber_{programs, programs.built_solution(solution),
                   judge::limits_for(programs.problem().rules, programs.built_solution(solution), 0)},
          result_{programs.problem().name, programs.solutions()[solution].name, climber_.limits} {}

    GrowthResult run(Diagnostics& errors) {
        if (climber_.solution.status == build::Executable::Status::no_toolchain)
            throw MachineError(climber_.solution.name + ": " + climber_.solution.error);
        if (!climber_.solution.ready()) {
            result_.failure = "it does not compile\n" + climber_.solution.error;
            return result_;
        }
        progress_.begin("Timing " + result_.solution, 0);
        if (measure_start_up()) {
            for (Ladder& ladder : ladders_) climbs_.emplace_back(climber_, ladder);
            collect(find_slowest(), errors);
        }
        progress_.end();
        return result_;
    }

private:
    bool has_used(double share) const {
        return static_cast<double>(now() - started_at_) > share * static_cast<double>(budget_);
    }

    // False if the solution fails even there.
    bool measure_start_up() {
        constexpr int runs = 5;
        for (Ladder& ladder : ladders_) {
            const Rung rung = ladder.at(pool_.worker(), ladder.min_size());
            if (!rung.trial.goes_on() || rung.size > std::max<std::int64_t>(ladder.blank().max_size / 16, 3))
                continue;
            GrowthPoint best{rung.size, INT64_MAX, INT64_MAX};
            for (int i = 0; i < runs && (i == 0 || !has_used(0.1)); ++i) {
                const TestResult run =
                    climber_.run(pool_.worker(), rung.trial, std::max(climber_.limits.time, second));
                if (run.verdict != Verdict::AC) {
                    result_.failure = fmt::format("it is {} already at {} = {}: {}", name_of(run.verdict),
                                                  ladder.blank().size_name, rung.size, run.message);
                    return false;
                }
                best = {rung.size, std::min(best.time, run.time), std::min(best.memory, run.memory)};
            }
            result_.start_up = climber_.start_up = best;
            return true;
        }
        result_.notes.emplace_back(
            "no input is small enough to show the start-up time, so it is not taken out");
        return true;
    }

    // In rounds, so that all have come equally far once that share of the time is used.
    void survey(Microseconds goal, double share) {
        std::atomic<bool> goes_on = true;
        was_hurried_ = false;
        while (goes_on.exchange(false)) {
            pool_.for_each(climbs_.size(), [&](Worker& worker, std::size_t index) {
                Climb& climb = climbs_[index];
                if (climb.is_started() && has_used(share)) {
                    if (climb.next_size(goal)) was_hurried_ = true;
                    return;
                }
                progress_.working_on(climb.curve().manner);
                if (climb.step(worker, goal)) goes_on = true;
            });
        }
    }

    // A closer look may clear a manner, and then the next is the slowest. One program runs at a time here.
    const Climb* study_slowest(Microseconds goal) {
        const auto time_of = [](const Climb* climb) {
            return climb == nullptr ? 0 : climb->curve().predicted_time;
        };
        while (true) {
            Climb* rough = nullptr;
            const Climb* known = nullptr;
            for (Climb& climb : climbs_) {
                if (contains(studied_, &climb)) {
                    if (known == nullptr || time_of(&climb) > time_of(known)) known = &climb;
                } else if (rough == nullptr || time_of(&climb) > time_of(rough)) {
                    rough = &climb;
                }
            }
            // A rough prediction must be well ahead to be worth more time, and far ahead to stand without it.
            if (rough == nullptr || (known != nullptr && time_of(rough) <= 1.5 * time_of(known)))
                return known;
            if (known != nullptr && has_used(0.9)) return time_of(rough) < 4 * time_of(known) ? known : rough;
            progress_.working_on(rough->curve().manner);
            while (!has_used(1.2) && rough->step(pool_.worker(), goal)) {
            }
            while (!has_used(1) && rough->consolidate(pool_.worker())) {
            }
            studied_.push_back(rough);
        }
    }

    const Climb* find_slowest() {
        const Microseconds long_run = budget_ / 12;
        survey(std::max(40 * millisecond, 4 * noise_of(climber_.start_up)), 0.5);
        const Climb* slowest = study_slowest(long_run);
        if (slowest->curve().predicted_time > static_cast<double>(climber_.limits.time)) return slowest;
        // Before it is called fast enough, every manner should be followed to the end.
        survey(long_run, 0.9);
        return study_slowest(long_run);
    }

    void collect(const Climb* slowest, Diagnostics& errors) {
        std::vector<GrowthCurve>& curves = result_.curves;
        for (const Climb& climb : climbs_) {
            const GrowthCurve& curve = climb.curve();
            const bool is_empty = curve.points.empty() && !curve.stop;
            if (const auto& obstacle = climb.obstacle()) {
                result_.notes.push_back(fmt::format("{}: {} sizes have no input: {}", curve.manner,
                                                    is_empty ? "all" : "some", reason_in(*obstacle)));
            }
            if (!is_empty) curves.insert(&climb == slowest ? curves.begin() : curves.end(), curve);
        }
        if (curves.empty()) {
            result_.failure = "there was no valid input";
            const Diagnostic error =
                climbs_.front().obstacle().value_or(Diagnostic{.message = result_.failure});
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
        std::stable_sort(curves.begin() + 1, curves.end(),
                         [](const GrowthCurve& one, const GrowthCurve& other) {
                             return one.predicted_time > other.predicted_time;
                         });
        if (was_hurried_)
            result_.notes.emplace_back(
                "the time ran out while the manners were compared; --time gives it longer");
    }

    Pool& pool_;
    std::vector<Ladder>& ladders_;
    Microseconds budget_;
    Progress& progress_;
    Climber climber_;
    GrowthResult result_;
    std::vector<Climb> climbs_;
    std::vector<const Climb*> studied_;
    std::atomic<bool> was_hurried_ = false;
    const Microseconds started_at_ = now();
};

}  // namespace

void measure_growth(Pool& pool, const StressPrograms& programs, const GrowthPlan& plan, Progress& progress,
                    GrowthReport& report) {
    try {
        Strings notes;
        std::vector<Ladder> ladders =
            plan.draws_from_spec ? ladders_of_spec(programs, plan.seed, notes) : std::vector<Ladder>{};
        append(ladders, ladders_of_generators(programs, plan.seed, notes));
        if (ladders.empty()) {
            return report.errors.push_back({programs.problem().origin.defined_at,
                                            "there are no inputs of growing size", join(notes, "\n")});
        }
        for (std::size_t i = 0; i < programs.solutions().size() && report.errors.empty(); ++i) {
            report.results.push_back(
                GrowthStudy(pool, programs, i, ladders, plan.time, progress).run(report.errors));
            append(report.results.back().notes, notes);
        }
    } catch (const Interrupted&) {
        report.interrupted = true;
        progress.end();
    }
}

}  // namespace grader::workflow
