// From the points of a curve to its laws and predictions.
#pragma once

#include "model/growth_report.hpp"

namespace grader::workflow {

// Time on top of the start-up that is less than this cannot be told from noise.
Microseconds noise_of(const GrowthPoint& start_up);

// The largest sizes, down to where the times are too short to say how the curve goes on.
std::vector<GrowthPoint> points_for_fit(const GrowthCurve& curve, const GrowthPoint& start_up);

// Sets the derived members.
void fit_curve(GrowthCurve& curve, const GrowthPoint& start_up, Microseconds time_limit);

}  // namespace grader::workflow
