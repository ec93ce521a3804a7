// Learns which inputs of one source are too large for the reference, since each timeout costs as much as a
// thousand other cases.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "search/programs.hpp"

namespace grader::search {

// The input's size, then how far each of a generator's ranges is from its simplest value. For a spec, the
// length of the longest number takes the place of the ranges.
using Extent = std::vector<std::int64_t>;

inline Extent extent_of(const Programs& programs, const Trial& trial) {
    Extent extent{trial.input.size()};
    if (!trial.recipe) {
        std::int64_t longest = 0;
        std::int64_t digits = 0;
        for (const char letter : trial.input.read(0, kib))
            longest = std::max(longest, digits = is_digit(letter) ? digits + 1 : 0);
        return {trial.input.size(), longest};
    }
    const std::vector<Parameter>& parameters = programs.patterns()[trial.recipe->generator].parameters();
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (parameters[i].choices.empty())
            extent.push_back(std::abs(trial.recipe->values[i] - parameters[i].origin()));
    }
    return extent;
}

class ReferenceReach {
public:
    bool excludes(const Extent& extent) const {
        return std::ranges::any_of(too_much_,
                                   [&](const Extent& known) { return is_at_least(extent, known); });
    }

    void answered(const Extent& extent) {
        answered_.resize(extent.size());
        for (std::size_t i = 0; i < extent.size(); ++i) answered_[i] = std::max(answered_[i], extent[i]);
    }

    void gave_up(Extent extent, Origin origin) {
        // A timeout among sizes that have been answered says nothing about size.
        if (excludes(extent) || (origin == Origin::generator && is_at_least(answered_, extent))) return;
        if (origin != Origin::generator) {
            // A spec's sizes come in any order, so inputs of a quarter of this size are skipped too. Large
            // numbers in a short input mean a reference that counts up to them.
            constexpr std::int64_t short_input = 200;
            constexpr std::int64_t many_digits = 6;
            const bool blames_values = extent[0] <= short_input && extent[1] >= many_digits;
            extent = blames_values ? Extent{0, std::max(many_digits, extent[1] - 2)}
                                   : Extent{extent[0] - extent[0] * 3 / 4, 0};
        }
        too_much_.push_back(extent);
    }

private:
    static bool is_at_least(const Extent& one, const Extent& other) {
        return std::ranges::equal(one, other, std::greater_equal<>());
    }

    Extent answered_;  // the highest of each measure
    std::vector<Extent> too_much_;
};

}  // namespace grader::search
