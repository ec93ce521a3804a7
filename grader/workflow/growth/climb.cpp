#include "workflow/growth/climb.hpp"

#include <algorithm>
#include <cmath>

#include "workflow/growth/fit.hpp"

namespace grader::workflow {
namespace {

constexpr std::int64_t stride = 4;

std::int64_t scaled_size(std::int64_t size, double factor) {
    return static_cast<std::int64_t>(std::min(static_cast<double>(size) * factor + 0.5, 9e18));
}

double exponent_of(const GrowthCurve& curve) {
    return curve.time_law ? std::max(curve.time_law->exponent, 0.5) : 2;
}

// Sizes are the largest over a power of the stride for as long as can be, so that solutions share inputs.
std::int64_t stride_above(std::int64_t size, std::int64_t max_size) {
    std::int64_t above = max_size;
    while (above / stride > size) above /= stride;
    return above;
}

}  // namespace

TestResult Climber::run(judge::Worker& worker, const Trial& trial, Microseconds patience) const {
    const auto accept = [](const Data& /*output*/) { return judge::Check{}; };
    return judge::evaluate(worker, programs.problem().rules, solution, programs.case_of(trial),
                           {.limits = Limits{patience, limits.memory, std::max(limits.output, 256 * mib)},
                            .repeats = judge::Repeats::none,
                            .check = accept})
        .result;
}

std::optional<std::int64_t> Climb::next_size(Microseconds goal) const {
    const std::int64_t max_size = curve_.max_size;
    // Short runs drown in a slow start-up, and cost as much as long ones.
    const std::int64_t first = max_size / (climber_->start_up.time > 5 * millisecond ? 16 : 256);
    if (tried_.empty())
        return std::max({first, std::min<std::int64_t>(max_size / stride, 4), ladder_->min_size()});
    const Microseconds net = curve_.points.empty() ? 0 : curve_.points.back().time - climber_->start_up.time;
    if (highest_tried_ >= max_size || curve_.reaches_max()) return std::nullopt;
    // One long run alone gives no law.
    if (net >= goal / 2) {
        const std::int64_t below = std::max(curve_.points.back().size / 2, ladder_->min_size());
        return curve_.time_law || tried_.contains(below) ? std::nullopt : std::optional(below);
    }
    std::int64_t size = stride_above(highest_tried_, max_size);
    // Doubling a tiny size may square the time.
    if (max_size <= 64) size = std::min(size, highest_tried_ + std::max<std::int64_t>(highest_tried_ / 3, 2));
    if (curve_.time_law && curve_.time_law->at(static_cast<double>(size)) > 1.5 * static_cast<double>(goal)) {
        const std::int64_t at_goal = scaled_size(1, curve_.time_law->size_for(static_cast<double>(goal)));
        size = std::min(size, std::max(at_goal, highest_tried_ + highest_tried_ / 10 + 1));
    }
    if (const auto& stop = curve_.stop; stop && size >= stop->size) {
        // It was cut short when there was less patience.
        if (stop->verdict == Verdict::TLE && stop->time < goal / 2) return asked_for_.at(stop->size);
        if (stop->size <= highest_tried_ + highest_tried_ / 4 + 1) return std::nullopt;
        const std::int64_t low = std::max(highest_tried_, ladder_->min_size());
        size = scaled_size(low, std::sqrt(static_cast<double>(stop->size) / static_cast<double>(low)));
    }
    return tried_.contains(size) ? std::nullopt : std::optional(size);
}

void Climb::measure(judge::Worker& worker, std::int64_t size, Microseconds patience) {
    tried_.insert(size);
    const Rung rung = ladder_->at(worker, size);
    if (!rung.trial.goes_on()) {
        obstacle_ = rung.trial.error;
        highest_tried_ = std::max(highest_tried_, size);
        return;
    }
    asked_for_[rung.size] = size;
    const TestResult result = climber_->run(worker, rung.trial, patience);
    std::vector<GrowthPoint>& points = curve_.points;
    const auto place = std::find_if(points.begin(), points.end(),
                                    [&](const GrowthPoint& point) { return point.size >= rung.size; });
    if (result.verdict != Verdict::AC) {
        // A larger size has been finished, so the machine is to blame.
        if (result.verdict == Verdict::TLE && place != points.end()) return;
        if (!curve_.stop || rung.size <= curve_.stop->size)
            curve_.stop = {rung.size, result.verdict, result.verdict == Verdict::TLE ? patience : result.time,
                           result.message};
    } else if (place != points.end() && place->size == rung.size) {
        *place = {rung.size, std::min(place->time, result.time), std::min(place->memory, result.memory),
                  place->runs + 1};
    } else {
        points.insert(place, {rung.size, result.time, result.memory});
    }
    if (result.verdict == Verdict::AC) {
        highest_tried_ = std::max(highest_tried_, size);
        if (curve_.stop && !curve_.has_failed() && curve_.stop->size <= rung.size) curve_.stop.reset();
    }
    fit_curve(curve_, climber_->start_up, climber_->limits.time);
}

bool Climb::step(judge::Worker& worker, Microseconds goal) {
    constexpr Microseconds least_patience = 200 * millisecond;
    const std::optional<std::int64_t> size = next_size(goal);
    if (size) measure(worker, *size, 2 * climber_->start_up.time + std::max(2 * goal, least_patience));
    return size.has_value();
}

bool Climb::consolidate(judge::Worker& worker) {
    constexpr int wanted_sizes = 5;
    constexpr double ratio_of_times = 2.2;
    constexpr Microseconds quick_run = 150 * millisecond;
    if (curve_.points.empty() || runs_to_consolidate_-- <= 0) return false;
    const GrowthPoint last = curve_.points.back();
    const Microseconds patience = 3 * last.time + second;
    const std::vector<GrowthPoint> telling = telling_points(curve_, climber_->start_up);
    const double ratio = std::pow(ratio_of_times, 1 / exponent_of(curve_));
    for (int below = 1; below < wanted_sizes && !telling.empty(); ++below) {
        const std::int64_t size = scaled_size(last.size, std::pow(ratio, -below));
        const auto is_near = [&](const GrowthPoint& point) {
            return std::abs(std::log(static_cast<double>(point.size) / static_cast<double>(size))) <
                   std::log(ratio) / 2;
        };
        if (size < ladder_->min_size() || tried_.contains(size) ||
            std::any_of(curve_.points.begin(), curve_.points.end(), is_near))
            continue;
        measure(worker, size, patience);
        return true;
    }
    const GrowthPoint* least_run = nullptr;
    for (const GrowthPoint& point : telling) {
        const bool wants_more = point.runs < (point.time < quick_run ? 3 : 2);
        if (wants_more && (least_run == nullptr || point.runs < least_run->runs)) least_run = &point;
    }
    if (least_run != nullptr) measure(worker, asked_for_.at(least_run->size), patience);
    return least_run != nullptr;
}

}  // namespace grader::workflow
