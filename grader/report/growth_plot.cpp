#include "report/growth_plot.hpp"

#include <algorithm>
#include <cmath>

#include "report/growth_text.hpp"

namespace grader::report {
namespace {

struct Quantity {
    const char* name;
    std::int64_t GrowthPoint::*member;
    std::optional<GrowthLaw> GrowthCurve::*law;
    std::string (*format)(double);
    double tick_ratio;
    double highest_tick;
};

struct LogAxis {
    double low;
    double high;

    double place(double value) const { return std::log(std::max(value, low) / low) / std::log(high / low); }
};

std::optional<GrowthPlot> plot_of(const GrowthResult& result, const GrowthCurve& curve,
                                  const Quantity& quantity, double limit, double predicted) {
    if (curve.points.size() < 2) return std::nullopt;
    const auto value_of = [&](const GrowthPoint& point) {
        return static_cast<double>(std::max<std::int64_t>(point.*quantity.member, 1));
    };
    const LogAxis sizes{static_cast<double>(curve.points.front().size),
                        static_cast<double>(std::max(curve.max_size, curve.points.back().size))};
    // A prediction that is far off would flatten all that was measured.
    LogAxis values{limit / 2, std::clamp(predicted, limit, 1000 * limit)};
    for (const GrowthPoint& point : curve.points)
        values = {std::min(values.low, value_of(point)), std::max(values.high, value_of(point))};
    values = {values.low / 1.3, values.high * 1.3};

    GrowthPlot plot{.title = std::string(quantity.name) + " against " + curve.size_name,
                    .limit = {0, values.place(limit), "limit " + quantity.format(limit)}};
    const auto marks_of = [&](const GrowthCurve& measured) {
        std::vector<GrowthPlot::Mark> marks;
        for (const GrowthPoint& point : measured.points) {
            const auto size = static_cast<double>(point.size);
            if (size < sizes.low || size > sizes.high || value_of(point) > values.high) continue;
            marks.push_back({sizes.place(size), values.place(value_of(point)),
                             measured.pattern + ": " + quantity.format(value_of(point)) + " at " +
                                 format_count(point.size)});
        }
        return marks;
    };
    plot.points = marks_of(curve);
    for (const GrowthCurve& other : result.curves) {
        if (&other != &curve && other.size_name == curve.size_name)
            plot.other_patterns.push_back(marks_of(other));
    }
    constexpr int steps = 200;
    const std::optional<GrowthLaw>& law = curve.*quantity.law;
    for (int step = 0; law && step <= steps; ++step) {
        const double x = static_cast<double>(step) / steps;
        const double value =
            value_of(result.start_up) + law->at(sizes.low * std::pow(sizes.high / sizes.low, x));
        if (value >= values.low && value <= values.high) plot.law.push_back({x, values.place(value)});
    }
    for (double tick = 1; tick <= std::min(values.high, quantity.highest_tick); tick *= quantity.tick_ratio) {
        if (tick >= values.low) plot.y_ticks.push_back({0, values.place(tick), quantity.format(tick)});
    }
    plot.x_ticks.push_back({0, 0, format_count(curve.points.front().size)});
    for (double tick = 10; tick < sizes.high; tick *= 10) {
        if (sizes.place(tick) > plot.x_ticks.back().x + 0.2 && sizes.place(tick) < 0.75)
            plot.x_ticks.push_back({sizes.place(tick), 0, format_count(std::llround(tick))});
    }
    plot.x_ticks.push_back({1, 0, format_count(std::max(curve.max_size, curve.points.back().size))});
    return plot;
}

}  // namespace

std::optional<GrowthPlot> time_plot(const GrowthResult& result) {
    const GrowthCurve& curve = result.curves.front();
    return plot_of(result, curve,
                   {"Time", &GrowthPoint::time, &GrowthCurve::time_law, format_long_time, 10, 1e13},
                   static_cast<double>(result.limits.time), curve.predicted_time);
}

std::optional<GrowthPlot> memory_plot(const GrowthResult& result) {
    const GrowthCurve& curve = result.hungriest();
    return plot_of(result, curve,
                   {"Memory", &GrowthPoint::memory, &GrowthCurve::memory_law, format_large_size, 4, 1e12},
                   static_cast<double>(result.limits.memory), curve.predicted_memory);
}

}  // namespace grader::report
