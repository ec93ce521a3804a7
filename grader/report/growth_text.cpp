#include "report/growth_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace grader::report {
namespace {

double with_two_digits(double value) {
    const double unit = std::pow(10, std::floor(std::log10(std::max(value, 1e-9))) - 1);
    return std::round(value / unit) * unit;
}

std::string size_is(const GrowthCurve& curve, std::int64_t size) {
    return curve.size_name + " = " + format_count(size);
}

std::string describe_law(const GrowthLaw& law, const std::string& size_name) {
    if (law.base) return fmt::format("{:.1f}^{}", *law.base, size_name);
    return fmt::format("{}^{:.1f}", size_name, law.exponent);
}

Cell describe_memory(const GrowthResult& result) {
    const GrowthCurve& curve = result.hungriest();
    const bool is_known = curve.reaches_max() || curve.memory_law;
    const bool is_over = curve.predicted_memory > static_cast<double>(result.limits.memory);
    return {fmt::format(
                "Memory: {}{} at {}{}; the limit is {}.",
                curve.memory_law ? "about " + describe_law(*curve.memory_law, curve.size_name) + "; " : "",
                format_large_size(curve.predicted_memory),
                size_is(curve, is_known ? curve.max_size : curve.points.back().size),
                &curve == &result.curves.front() ? "" : " (" + curve.pattern + ")",
                format_size(result.limits.memory)),
            is_over ? Tone::warning : Tone::plain};
}

std::string describe_reach(const GrowthResult& result) {
    const GrowthCurve& curve = result.curves.front();
    std::string text = "Slowest on: " + curve.pattern + ".";
    if (!curve.other_sizes.empty())
        text += fmt::format(" With {} grow{} {}.", curve.size_name, curve.other_sizes.size() == 1 ? "s" : "",
                            join(curve.other_sizes, ", "));
    if (!curve.points.empty() && !curve.reaches_max())
        text += fmt::format(" Measured up to {}; the rest is predicted.",
                            size_is(curve, curve.points.back().size));
    if (result.start_up.time > 0) text += " The start-up takes " + format_time(result.start_up.time) + ".";
    return text;
}

}  // namespace

std::string format_long_time(double time) {
    const double seconds = time / second;
    if (seconds < 1) return format_time(std::llround(time));
    if (seconds < 600) return fmt::format("{:g} s", with_two_digits(seconds));
    if (seconds < 7200) return fmt::format("{:g} minutes", with_two_digits(seconds / 60));
    if (seconds < 3 * 86400) return fmt::format("{:g} hours", with_two_digits(seconds / 3600));
    return seconds < 365 * 86400 ? fmt::format("{:g} days", with_two_digits(seconds / 86400)) : "over a year";
}

std::string format_large_size(double size) {
    return size > max_memory_limit ? "over " + format_size(max_memory_limit)
                                   : format_size(std::llround(size));
}

Cell describe_time(const GrowthResult& result) {
    const GrowthCurve& curve = result.curves.front();
    const auto limit = static_cast<double>(result.limits.time);
    if (curve.points.empty()) return {"no run ended well", Tone::bad};
    std::string text = curve.time_law        ? "about " + describe_law(*curve.time_law, curve.size_name)
                       : curve.reaches_max() ? "too quick to show a law"
                                             : "no law is known";
    text += fmt::format("; {} at {}", format_long_time(curve.predicted_time), size_is(curve, curve.max_size));
    if (const auto size = curve.size_at_limit) {
        const std::int64_t rounded = std::min<std::int64_t>(
            std::llround(std::min(with_two_digits(static_cast<double>(*size)), 9e18)), curve.max_size);
        return {text + "; the limit is reached near " + size_is(curve, rounded), Tone::bad};
    }
    if (curve.predicted_time > limit) return {text + "; over the limit at every size", Tone::bad};
    const bool is_sure = curve.reaches_max() || (curve.doubt.empty() && !curve.stop);
    if (!is_sure) return {text, Tone::warning};
    const double percent = 100 * curve.predicted_time / limit;
    return {
        fmt::format("{}; {}{:.0f}% of the limit", text, percent < 1 ? "under " : "", std::max(percent, 1.0)),
        percent > 66 ? Tone::warning : Tone::good};
}

std::vector<Cell> describe_details(const GrowthResult& result) {
    constexpr std::size_t shown_failures = 3;
    const GrowthCurve& slowest = result.curves.front();
    std::vector<Cell> lines{{describe_reach(result)}};
    if (!slowest.doubt.empty()) lines.push_back({"The fit is poor: " + slowest.doubt + ".", Tone::warning});
    if (!result.hungriest().points.empty()) lines.push_back(describe_memory(result));
    std::size_t failures = 0;
    for (const GrowthCurve& curve : result.curves) {
        if (!curve.stop || !curve.has_failed() || ++failures > shown_failures) continue;
        lines.push_back(
            {fmt::format("{} at {} ({}): {}", name_of(curve.stop->verdict), size_is(curve, curve.stop->size),
                         curve.pattern, first_line(curve.stop->message)),
             Tone::bad});
    }
    return lines;
}

std::vector<Row> patterns_table(const GrowthResult& result) {
    std::vector<Row> rows{heading({"Pattern", "Growth", "Time", "At", "Measured to", "Stopped"})};
    for (const GrowthCurve& curve : result.curves) {
        const bool is_over = curve.predicted_time > static_cast<double>(result.limits.time);
        std::string stopped;
        if (const auto& stop = curve.stop) {
            stopped = (curve.has_failed() ? name_of(stop->verdict) : "over " + format_time(stop->time)) +
                      " at " + format_count(stop->size);
        }
        rows.push_back(
            {{curve.pattern},
             {curve.time_law ? describe_law(*curve.time_law, curve.size_name) : "-"},
             {(curve.reaches_max() ? "" : "~") + format_long_time(curve.predicted_time),
              is_over ? Tone::bad : Tone::plain, true},
             {size_is(curve, curve.max_size)},
             {curve.points.empty() ? "-" : format_count(curve.points.back().size), Tone::plain, true},
             {stopped, curve.has_failed() ? Tone::bad : Tone::dim}});
    }
    rows.front()[2].align_right = rows.front()[4].align_right = true;
    if (std::ranges::none_of(result.curves,
                             [](const GrowthCurve& curve) { return curve.stop.has_value(); })) {
        for (Row& row : rows) row.pop_back();
    }
    return rows;
}

}  // namespace grader::report
