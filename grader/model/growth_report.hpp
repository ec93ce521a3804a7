// The outcome of `grader growth`. Predictions are doubles, since they can pass any integer.
#pragma once

#include <optional>

#include "model/report.hpp"

namespace grader {

// The best of the runs at one size.
struct GrowthPoint {
    std::int64_t size = 0;
    Microseconds time = 0;
    Bytes memory = 0;
    int runs = 1;
};

// A power of the size, or a base to the power of the size, through one point.
struct GrowthLaw {
    double exponent = 1;
    std::optional<double> base;  // if that fits better, and then in its place
    double size = 1;
    double value = 1;

    double at(double other_size) const;
    double size_for(double other_value) const;
};

// The smallest size at which a run did not end well. TLE means that it was cut short, perhaps within the
// limit.
struct GrowthStop {
    std::int64_t size = 0;
    Verdict verdict = Verdict::TLE;
    Microseconds time = 0;
    std::string message;
};

// One solution on inputs of one pattern.
struct GrowthCurve {
    std::string pattern;
    std::string size_name;
    Strings other_sizes;  // that grow along
    std::int64_t max_size = 0;
    std::vector<GrowthPoint> points;  // by size
    std::optional<GrowthStop> stop;

    // Derived from the above by fitting. The laws are of what comes on top of the start-up.
    std::optional<GrowthLaw> time_law;  // nothing if the runs were too quick to tell
    std::optional<GrowthLaw> memory_law;
    double predicted_time = 0;  // at max_size, as is the next
    double predicted_memory = 0;
    std::optional<std::int64_t> size_at_limit;
    std::string doubt;  // why the fit is poor, if it is

    bool reaches_max() const { return !points.empty() && points.back().size >= max_size; }
    bool has_failed() const { return stop && stop->verdict != Verdict::TLE; }
};

struct GrowthResult {
    std::string problem;
    std::string solution;
    Limits limits;                    // with the language's multiplier
    GrowthPoint start_up;             // what the smallest input takes
    std::vector<GrowthCurve> curves;  // the slowest first; empty after a failure
    std::string failure;              // why nothing could be measured
    Strings notes;

    // The curve with the most memory, of those that were followed far enough to say.
    const GrowthCurve& hungriest() const;
};

struct GrowthReport {
    std::vector<GrowthResult> results;
    Diagnostics errors;
    bool interrupted = false;

    bool ok() const;
};

}  // namespace grader
