#include "workflow/stress/reach.hpp"

#include <algorithm>
#include <cstdlib>

namespace grader::workflow {
namespace {

bool is_at_least(const Extent& one, const Extent& other) {
    return std::equal(one.begin(), one.end(), other.begin(), other.end(), std::greater_equal<>());
}

std::int64_t longest_number(const std::string& text) {
    std::int64_t longest = 0;
    std::int64_t digits = 0;
    for (const char letter : text) longest = std::max(longest, digits = is_digit(letter) ? digits + 1 : 0);
    return longest;
}

}  // namespace

Extent extent_of(const StressPrograms& programs, const Trial& trial) {
    Extent extent{trial.input.size()};
    if (!trial.recipe) return {trial.input.size(), longest_number(trial.input.read(0, kib))};
    const std::vector<Parameter>& parameters = programs.patterns()[trial.recipe->generator].parameters();
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (parameters[i].choices.empty())
            extent.push_back(std::abs(trial.recipe->values[i] - parameters[i].origin()));
    }
    return extent;
}

bool ReferenceReach::excludes(const Extent& extent) const {
    return std::any_of(too_much_.begin(), too_much_.end(),
                       [&](const Extent& known) { return is_at_least(extent, known); });
}

void ReferenceReach::answered(const Extent& extent) {
    answered_.resize(extent.size());
    for (std::size_t i = 0; i < extent.size(); ++i) answered_[i] = std::max(answered_[i], extent[i]);
}

void ReferenceReach::gave_up(Extent extent, Trial::Source source) {
    if (source == Trial::Source::generator) {
        // A timeout among sizes that have been answered says nothing about size.
        if (is_at_least(answered_, extent)) return;
    } else {
        // A spec's sizes come in any order, so each lesson is drawn with a margin. Large numbers in a short
        // input mean a reference that counts up to them.
        constexpr std::int64_t short_input = 200;
        constexpr std::int64_t many_digits = 6;
        const bool blames_values = extent[0] <= short_input && extent[1] >= many_digits;
        extent = blames_values ? Extent{0, std::max(many_digits, extent[1] - 2)}
                               : Extent{extent[0] - extent[0] * 3 / 4, 0};
    }
    if (!excludes(extent)) too_much_.push_back(extent);
}

}  // namespace grader::workflow
