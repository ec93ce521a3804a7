#include "workflow/growth/sampler.hpp"

#include <algorithm>
#include <cmath>

#include "workflow/growth/fit.hpp"

namespace grader::workflow {
namespace {

constexpr std::int64_t stride = 4;

std::int64_t scaled_size(std::int64_t size, double factor) {
    return static_cast<std::int64_t>(std::min(static_cast<double>(size) * factor + 0.5, 9e18));
}

// Sizes are the largest over a power of the stride for as long as can be, so that solutions share inputs.
std::int64_t stride_above(std::int64_t size, std::int64_t max_size) {
    std::int64_t above = max_size;
    while (above / stride > size) above /= stride;
    return above;
}

}  // namespace

std::optional<std::int64_t> Sampler::next_size(Microseconds goal) const {
    const std::int64_t max_size = curve.max_size;
    // With a slow start-up, short runs show nothing, and cost as much as long ones.
    const std::int64_t first = max_size / (result_.start_up.time > 5 * millisecond ? 16 : 256);
    if (tried_.empty())
        return std::max({first, std::min<std::int64_t>(max_size / stride, 4), inputs.min_size});
    const Microseconds net = curve.points.empty() ? 0 : curve.points.back().time - result_.start_up.time;
    if (highest_tried_ >= max_size || curve.reaches_max()) return std::nullopt;
    // One long run alone gives no law.
    if (net >= goal / 2) {
        const std::int64_t below = std::max(curve.points.back().size / 2, inputs.min_size);
        return curve.time_law || tried_.contains(below) ? std::nullopt : std::optional(below);
    }
    std::int64_t size = stride_above(highest_tried_, max_size);
    // Doubling a tiny size may square the time.
    if (max_size <= 64) size = std::min(size, highest_tried_ + std::max<std::int64_t>(highest_tried_ / 3, 2));
    if (curve.time_law && curve.time_law->at(static_cast<double>(size)) > 1.5 * static_cast<double>(goal)) {
        const std::int64_t at_goal = scaled_size(1, curve.time_law->size_for(static_cast<double>(goal)));
        size = std::min(size, std::max(at_goal, highest_tried_ + highest_tried_ / 10 + 1));
    }
    if (const auto& stop = curve.stop; stop && size >= stop->size) {
        // It was cut short when there was less time for a run.
        if (stop->verdict == Verdict::TLE && stop->time < goal / 2) return asked_for_.at(stop->size);
        if (stop->size <= highest_tried_ + highest_tried_ / 4 + 1) return std::nullopt;
        const std::int64_t low = std::max(highest_tried_, inputs.min_size);
        size = scaled_size(low, std::sqrt(static_cast<double>(stop->size) / static_cast<double>(low)));
    }
    return tried_.contains(size) ? std::nullopt : std::optional(size);
}

void Sampler::record(const TimedRun& run, const search::Trial& trial) {
    tried_.insert(run.size);
    const TestResult& result = trial.evaluation.result;
    if (trial.outcome != search::Outcome::failed) highest_tried_ = std::max(highest_tried_, run.size);
    if (trial.outcome != search::Outcome::failed && !trial.goes_on()) {
        obstacle = trial.error;
        return;
    }
    asked_for_[trial.size] = run.size;
    std::vector<GrowthPoint>& points = curve.points;
    const auto place = std::ranges::lower_bound(points, trial.size, {}, &GrowthPoint::size);
    if (result.verdict != Verdict::AC) {
        // A larger size has been finished, so the machine is to blame.
        if (result.verdict == Verdict::TLE && place != points.end()) return;
        if (!curve.stop || trial.size <= curve.stop->size)
            curve.stop = {trial.size, result.verdict,
                          result.verdict == Verdict::TLE ? run.time_limit : result.time, result.message};
    } else if (place != points.end() && place->size == trial.size) {
        *place = {trial.size, std::min(place->time, result.time), std::min(place->memory, result.memory),
                  place->runs + 1};
    } else {
        points.insert(place, {trial.size, result.time, result.memory});
    }
    if (trial.goes_on() && curve.stop && !curve.has_failed() && curve.stop->size <= trial.size)
        curve.stop.reset();
    fit_curve(curve, result_.start_up, result_.limits.time);
}

std::optional<TimedRun> Sampler::next_larger(Microseconds goal) const {
    constexpr Microseconds least_time_limit = 200 * millisecond;
    const std::optional<std::int64_t> size = next_size(goal);
    if (!size) return std::nullopt;
    return TimedRun{*size, 2 * result_.start_up.time + std::max(2 * goal, least_time_limit)};
}

std::optional<TimedRun> Sampler::next_for_fit() {
    constexpr int wanted_sizes = 5;
    constexpr double ratio_of_times = 2.2;
    constexpr Microseconds quick_run = 150 * millisecond;
    if (curve.points.empty() || runs_left_for_fit_-- <= 0) return std::nullopt;
    const GrowthPoint last = curve.points.back();
    const Microseconds time_limit = 3 * last.time + second;
    const std::vector<GrowthPoint> fitted = points_for_fit(curve, result_.start_up);
    const double ratio =
        std::pow(ratio_of_times, 1 / (curve.time_law ? std::max(curve.time_law->exponent, 0.5) : 2));
    for (int below = 1; below < wanted_sizes && !fitted.empty(); ++below) {
        const std::int64_t size = scaled_size(last.size, std::pow(ratio, -below));
        const auto is_near = [&](const GrowthPoint& point) {
            return std::abs(std::log(static_cast<double>(point.size) / static_cast<double>(size))) <
                   std::log(ratio) / 2;
        };
        if (size >= inputs.min_size && !tried_.contains(size) && std::ranges::none_of(curve.points, is_near))
            return TimedRun{size, time_limit};
    }
    const GrowthPoint* least_run = nullptr;
    for (const GrowthPoint& point : fitted) {
        const bool wants_more = point.runs < (point.time < quick_run ? 3 : 2);
        if (wants_more && (least_run == nullptr || point.runs < least_run->runs)) least_run = &point;
    }
    if (least_run == nullptr) return std::nullopt;
    return TimedRun{asked_for_.at(least_run->size), time_limit};
}

}  // namespace grader::workflow
