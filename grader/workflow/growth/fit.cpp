#include "workflow/growth/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace grader::workflow {
namespace {

struct Reading {
    double size;
    double value;
};

struct StraightLine {
    double slope = 0;
    double last = 0;   // its height at the last reading
    double error = 0;  // the greatest distance of a reading from it
};

// Least squares of the values' logarithms, over the sizes or over their logarithms.
StraightLine line_through(std::span<const Reading> readings, bool over_logarithms = true) {
    const auto x_of = [&](const Reading& reading) {
        return over_logarithms ? std::log(reading.size) : reading.size;
    };
    double mean_x = 0;
    double mean_y = 0;
    for (const Reading& reading : readings) {
        mean_x += x_of(reading) / static_cast<double>(readings.size());
        mean_y += std::log(reading.value) / static_cast<double>(readings.size());
    }
    double covariance = 0;
    double variance = 0;
    for (const Reading& reading : readings) {
        covariance += (x_of(reading) - mean_x) * (std::log(reading.value) - mean_y);
        variance += (x_of(reading) - mean_x) * (x_of(reading) - mean_x);
    }
    StraightLine line{variance > 0 ? covariance / variance : 0};
    for (const Reading& reading : readings) {
        line.last = mean_y + line.slope * (x_of(reading) - mean_x);
        line.error = std::max(line.error, std::abs(std::log(reading.value) - line.last));
    }
    return line;
}

GrowthLaw law_of(const std::vector<Reading>& readings) {
    constexpr double highest_likely_power = 6;
    constexpr double lowest_likely_base = 1.1;
    const StraightLine power = line_through(readings);
    const StraightLine exponential = line_through(readings, false);
    GrowthLaw law{std::max(power.slope, 0.0), std::nullopt, readings.back().size, readings.back().value};
    if (power.slope > highest_likely_power && std::exp(exponential.slope) > lowest_likely_base &&
        exponential.error < power.error + 0.05)
        law.base = std::exp(exponential.slope);
    return law;
}

std::string doubt_about(const std::vector<Reading>& readings, const GrowthLaw& law) {
    constexpr double tolerated_error = 0.3;
    constexpr double tolerated_bend = 0.5;
    if (readings.size() < 3) return "too few sizes took long enough to be measured";
    const double error = line_through(readings, !law.base).error;
    const std::span<const Reading> all(readings);
    const double early = line_through(all.first(all.size() / 2 + 1)).slope;
    const double late = line_through(all.last(all.size() / 2 + 1)).slope;
    if (!law.base && std::abs(late - early) > tolerated_bend * std::max(1.0, law.exponent / 2))
        return fmt::format("the exponent goes from {:.1f} to {:.1f} as the size grows", early, late);
    if (error > tolerated_error)
        return fmt::format("a time is off the curve by a factor of {:.1f}", std::exp(error));
    return "";
}

void fit_time(GrowthCurve& curve, const GrowthPoint& start_up) {
    std::vector<Reading> readings;
    for (const GrowthPoint& point : points_for_fit(curve, start_up))
        readings.push_back(
            {static_cast<double>(point.size), static_cast<double>(point.time - start_up.time)});
    const GrowthPoint last = curve.points.empty() ? GrowthPoint{} : curve.points.back();
    const auto max_size = static_cast<double>(curve.max_size);
    curve.predicted_time = static_cast<double>(last.time);
    if (readings.size() > 1) {
        curve.time_law = law_of(readings);
        curve.doubt = doubt_about(readings, *curve.time_law);
    }
    if (curve.reaches_max()) return;
    if (curve.time_law) {
        curve.predicted_time = static_cast<double>(start_up.time) + curve.time_law->at(max_size);
        return;
    }
    curve.doubt = "too few sizes could be measured, so the time is taken to grow in proportion";
    if (!readings.empty())
        curve.predicted_time += readings.back().value * (max_size / readings.back().size - 1);
}

// A run that was cut short can show that the law does not hold that far.
void respect_stop(GrowthCurve& curve, const GrowthPoint& start_up) {
    if (!curve.stop || curve.has_failed()) return;
    const auto size = static_cast<double>(curve.stop->size);
    const auto at_least = static_cast<double>(curve.stop->time - start_up.time);
    if (curve.time_law && curve.time_law->at(size) * 2 > at_least) {
        curve.predicted_time = std::max(curve.predicted_time, static_cast<double>(curve.stop->time));
        return;
    }
    const double in_proportion = at_least * static_cast<double>(curve.max_size) / size;
    curve.predicted_time = std::max(curve.predicted_time, static_cast<double>(start_up.time) + in_proportion);
    curve.doubt = "the time jumps at the size where a run was cut short, so it may be far more";
}

void fit_memory(GrowthCurve& curve, const GrowthPoint& start_up) {
    if (curve.points.empty()) return;
    const GrowthPoint& last = curve.points.back();
    const Bytes least = std::max(mib / 2, (last.memory - start_up.memory) / 30);
    std::vector<Reading> readings;
    for (const GrowthPoint& point : curve.points) {
        if (point.memory - start_up.memory >= least)
            readings.push_back(
                {static_cast<double>(point.size), static_cast<double>(point.memory - start_up.memory)});
    }
    curve.predicted_memory = static_cast<double>(last.memory);
    if (readings.size() < 2 || readings.back().size < 1.5 * readings.front().size) return;
    curve.memory_law = law_of(readings);
    if (!curve.reaches_max())
        curve.predicted_memory =
            static_cast<double>(start_up.memory) + curve.memory_law->at(static_cast<double>(curve.max_size));
}

std::optional<std::int64_t> size_at(const GrowthCurve& curve, const GrowthPoint& start_up,
                                    Microseconds limit) {
    if (curve.predicted_time <= static_cast<double>(limit) || limit <= start_up.time) return std::nullopt;
    auto size = static_cast<double>(curve.max_size);
    if (curve.time_law && curve.time_law->exponent > 0)
        size = std::min(size, curve.time_law->size_for(static_cast<double>(limit - start_up.time)));
    if (curve.stop && curve.stop->time >= limit) size = std::min(size, static_cast<double>(curve.stop->size));
    if (size >= static_cast<double>(curve.max_size)) return curve.max_size;
    return std::llround(std::max(size, 1.0));
}

}  // namespace

Microseconds noise_of(const GrowthPoint& start_up) {
    return std::max(millisecond / 2, start_up.time / 4);
}

std::vector<GrowthPoint> points_for_fit(const GrowthCurve& curve, const GrowthPoint& start_up) {
    // Lower terms weigh too much in runs that are far shorter than the longest.
    constexpr int widest_ratio = 60;
    std::vector<GrowthPoint> points;
    for (std::size_t i = curve.points.size(); i-- > 0;) {
        const Microseconds net = curve.points[i].time - start_up.time;
        if (net < noise_of(start_up)) break;
        if (points.size() > 2 && net < (points.back().time - start_up.time) / widest_ratio) break;
        points.insert(points.begin(), curve.points[i]);
    }
    return points;
}

void fit_curve(GrowthCurve& curve, const GrowthPoint& start_up, Microseconds time_limit) {
    curve.time_law = curve.memory_law = std::nullopt;
    curve.doubt.clear();
    fit_time(curve, start_up);
    respect_stop(curve, start_up);
    fit_memory(curve, start_up);
    curve.size_at_limit = size_at(curve, start_up, time_limit);
}

}  // namespace grader::workflow
