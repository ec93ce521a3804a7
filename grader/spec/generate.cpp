#include "spec/generate.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "base/interrupt.hpp"
#include "spec/attempts.hpp"
#include "spec/writer.hpp"

namespace grader::spec {
namespace {

// Where the wanted manner runs into a rule, later attempts stray ever further from it.
std::optional<Case> draw_case(const Spec& spec, int level, Manner manner, Dice& dice,
                              Diagnostics& diagnostics) {
    constexpr int faithful_attempts = 4;
    constexpr int max_attempts = 3000;
    constexpr std::size_t effort_for_large_inputs = 20'000'000;
    constexpr std::size_t max_effort = 100'000'000;
    constexpr int small_level = 4;
    const Description& description = spec.description();
    const int wanted_level = level;
    Attempts attempts;
    for (int attempt = 0; attempt < max_attempts && attempts.effort < max_effort; ++attempt) {
        throw_if_interrupted();
        if (attempt > 0) manner.pattern.reset();
        if (attempt >= faithful_attempts) {
            const int stray = attempt / faithful_attempts;
            const int highest =
                attempts.effort < effort_for_large_inputs ? description.top_level : small_level;
            level = static_cast<int>(dice.in(
                {std::clamp(wanted_level - stray, 0, highest), std::min(wanted_level + stray / 4, highest)}));
            manner.full = dice.chance(30);
            manner.split = static_cast<Split>(dice.index(3));
            manner.grid = static_cast<Split>(dice.index(3));
            if (stray > 2) manner.reach = Wide{1} << dice.in({0, 64});
        }
        manner.volume = Int{1} << level;
        Writer writer(description, manner, dice);
        if (auto input = attempts.write(spec, writer)) return Case{std::move(*input), level};
    }
    diagnostics.push_back(
        {attempts.obstacle.place, "found no input that meets the spec: " + attempts.obstacle.rule});
    return std::nullopt;
}

// Every 50th case is a larger one: the first six climb to the top, and then climbs get rarer.
int level_of_case(std::uint64_t number, Range levels, Dice& dice) {
    constexpr std::uint64_t warm_up = 40;
    constexpr std::uint64_t period = 50;
    constexpr Int rungs = 6;
    const Int small = std::min<Int>(levels.low + 5, levels.high);
    const auto round = static_cast<Int>(number / period % (4 * rungs));
    Int level = 0;
    if (number % period == period - 1 && round < rungs) {
        level = small + (levels.high - small) * (round + 1) / rungs;
    } else if (number % period == period - 1) {
        level = dice.in({small, small + (levels.high - small) * 2 / 3});
    } else if (number < warm_up) {
        level = levels.low + static_cast<Int>(number * 4 / warm_up);
    } else {
        level = levels.low + (dice.chance(85) ? dice.in({1, 4}) : dice.in({0, 7}));
    }
    return static_cast<int>(levels.nearest(level));
}

}  // namespace

int top_level(const Spec& spec) {
    return spec.description().top_level;
}

std::optional<Case> stress_case(const Spec& spec, std::uint64_t seed, std::uint64_t number,
                                const CaseOptions& options, Diagnostics& diagnostics) {
    constexpr std::uint64_t cases_with_small_values = 30;
    constexpr std::uint64_t first_top_case = 299;
    Dice dice(seed, number);
    const int top = top_level(spec);
    const int highest = std::clamp(options.max_level, 0, top);
    const int level = level_of_case(number, {std::clamp(options.min_level, 0, highest), highest}, dice);
    Manner manner;
    manner.full = level == top ? dice.chance(85) : dice.chance(level > 7 ? 50 : 10);
    manner.split = static_cast<Split>(dice.index(3));
    if (dice.chance(50)) manner.grid = static_cast<Split>(dice.index(3));
    manner.reach = Wide{2} << dice.in({std::max(level - 2, 0), level + 1});
    const bool may_be_wide = level > 7 || number >= cases_with_small_values;
    if (!options.small_values && may_be_wide && dice.chance(level == top ? 90 : 45))
        manner.reach = dice.chance(70) ? infinite : Wide{1} << dice.in({4, 40});
    if (!options.small_values && may_be_wide && dice.chance(4)) {
        manner.reach = infinite;
        manner.pattern = Pattern::highest;
    }
    if (number == first_top_case && level == top) {
        manner.full = true;
        manner.split = Split::few_large;
        manner.grid = Split::balanced;
    }
    return draw_case(spec, level, manner, dice, diagnostics);
}

std::optional<std::string> draw_test(const Spec& spec, std::uint64_t seed, std::uint64_t index,
                                     Diagnostics& diagnostics) {
    constexpr std::array<std::optional<Pattern>, 10> patterns{
        Pattern::uniform, Pattern::highest, Pattern::extremes, Pattern::rising, Pattern::few,
        Pattern::falling, Pattern::lowest,  std::nullopt,      std::nullopt,    std::nullopt};
    constexpr std::array grids{Split::balanced, Split::balanced, Split::many_small, Split::few_large,
                               Split::balanced};
    constexpr std::array splits{Split::few_large, Split::few_large, Split::many_small, Split::balanced};
    Dice dice(seed, index);
    Manner manner;
    manner.reach = infinite;
    manner.full = index % patterns.size() != patterns.size() - 1;
    manner.split = splits[index % splits.size()];
    manner.grid = grids[index % grids.size()];
    if (index < patterns.size()) manner.pattern = patterns[index];
    std::optional<Case> drawn = draw_case(spec, top_level(spec), manner, dice, diagnostics);
    if (!drawn) return std::nullopt;
    return std::move(drawn->input);
}

}  // namespace grader::spec
