#include "model/verdict.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "base/text.hpp"

namespace grader {
namespace {

constexpr std::array verdict_names{"AC", "PC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "JE", "SKIP"};

}  // namespace

std::string name_of(Verdict verdict) {
    return verdict_names.at(static_cast<std::size_t>(verdict));
}

std::string name_of(const Verdicts& verdicts) {
    Strings names;
    for (const Verdict verdict : verdicts) names.push_back(name_of(verdict));
    return join(names, " or ");
}

std::optional<Verdict> parse_verdict(std::string_view name) {
    for (std::size_t i = 0; i < verdict_names.size(); ++i) {
        if (lowercase(trim(name)) == lowercase(verdict_names[i])) return static_cast<Verdict>(i);
    }
    return std::nullopt;
}

Points to_points(double value) {
    return std::llround(value * one_point);
}

double to_double(Points points) {
    return static_cast<double>(points) / one_point;
}

std::string format_points(Points points) {
    const Points hundredths = points / (one_point / 100);
    return fmt::format("{:.15g}", static_cast<double>(hundredths) / 100);
}

}  // namespace grader
