#include "model/stress_report.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace grader {

std::string describe_pace(const StressTotals& totals) {
    const double per_second = static_cast<double>(totals.cases) * second /
                              static_cast<double>(std::max<Microseconds>(totals.elapsed, 1));
    std::string text = fmt::format("{}, {:.{}f} per second, {}", count_of(totals.cases, "case"), per_second,
                                   per_second < 10 ? 1 : 0, count_of(totals.distinct, "distinct input"));
    if (totals.skipped > 0)
        text += fmt::format(", {} skipped as too large for the reference (only run, not checked)",
                            totals.skipped);
    if (totals.dropped > 0) text += fmt::format(", {} dropped as not legal", totals.dropped);
    if (totals.undecided > 0) text += fmt::format(", {} with another output (not judged)", totals.undecided);
    return text;
}

}  // namespace grader
