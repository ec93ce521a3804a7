// A plot of time or memory against size, both on log scales. Its places go from 0 to 1, rightwards and
// upwards.
#pragma once

#include "model/growth_report.hpp"

namespace grader::report {

struct GrowthPlot {
    struct Mark {
        double x = 0;
        double y = 0;
        std::string label;
    };

    std::string title;
    std::vector<Mark> points;
    std::vector<Mark> law;  // a line; empty if there is none
    std::vector<std::vector<Mark>> other_patterns;
    Mark limit;
    std::vector<Mark> x_ticks;
    std::vector<Mark> y_ticks;
};

// Nothing if fewer than two sizes were measured.
std::optional<GrowthPlot> time_plot(const GrowthResult& result);
std::optional<GrowthPlot> memory_plot(const GrowthResult& result);

}  // namespace grader::report
