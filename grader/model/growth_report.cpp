#include "model/growth_report.hpp"

#include <algorithm>
#include <cmath>

namespace grader {

double GrowthLaw::at(double other_size) const {
    constexpr double beyond_all_measure = 1e30;
    const double factor = base ? std::pow(*base, other_size - size) : std::pow(other_size / size, exponent);
    return std::min(value * factor, beyond_all_measure);
}

double GrowthLaw::size_for(double other_value) const {
    if (base) return size + std::log(other_value / value) / std::log(*base);
    return size * std::pow(other_value / value, 1 / exponent);
}

const GrowthCurve& GrowthResult::hungriest() const {
    const GrowthCurve* most = &curves.front();
    for (const GrowthCurve& curve : curves) {
        if (curve.reaches_max() && curve.predicted_memory > most->predicted_memory) most = &curve;
    }
    return *most;
}

bool GrowthReport::ok() const {
    return errors.empty() && !interrupted &&
           std::all_of(results.begin(), results.end(),
                       [](const GrowthResult& result) { return result.failure.empty(); });
}

}  // namespace grader
