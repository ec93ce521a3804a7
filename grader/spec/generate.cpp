#include "spec/generate.hpp"

#include <algorithm>
#include <array>

#include "base/interrupt.hpp"
#include "spec/attempts.hpp"
#include "spec/writer.hpp"

namespace grader::spec {
namespace {

// Where the wanted strategy runs into a rule, later attempts differ ever more from it.
std::optional<std::string> draw_case(const Spec& spec, int level, Strategy strategy, Dice& dice,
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
        if (attempt > 0) strategy.pattern.reset();
        if (attempt >= faithful_attempts) {
            const int stray = attempt / faithful_attempts;
            const int highest =
                attempts.effort < effort_for_large_inputs ? description.top_level : small_level;
            level = static_cast<int>(dice.in(
                {std::clamp(wanted_level - stray, 0, highest), std::min(wanted_level + stray / 4, highest)}));
            strategy.full = dice.chance(30);
            strategy.split = static_cast<Split>(dice.index(3));
            strategy.grid = static_cast<Split>(dice.index(3));
            if (stray > 2) strategy.reach = Wide{1} << dice.in({0, 64});
        }
        strategy.volume = Int{1} << level;
        Writer writer(description, strategy, dice);
        if (auto input = attempts.write(spec, writer)) return input;
    }
    diagnostics.push_back(
        {attempts.obstacle.place, "found no input that meets the spec: " + attempts.obstacle.rule});
    return std::nullopt;
}

// Every 50th case is a larger one: the first six rise to the top level, and later few come near it.
int level_of_case(std::uint64_t number, Range levels, Dice& dice) {
    constexpr std::uint64_t warm_up = 40;
    constexpr std::uint64_t period = 50;
    constexpr Int steps = 6;
    const Int small = std::min<Int>(levels.low + 5, levels.high);
    const auto round = static_cast<Int>(number / period % (4 * steps));
    Int level = 0;
    if (number % period == period - 1 && round < steps) {
        level = small + (levels.high - small) * (round + 1) / steps;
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

std::optional<std::string> stress_case(const Spec& spec, std::uint64_t seed, std::uint64_t number,
                                       const CaseOptions& options, Diagnostics& diagnostics) {
    constexpr std::uint64_t cases_with_small_values = 30;
    constexpr std::uint64_t first_top_case = 299;
    Dice dice(seed, number);
    const int top = top_level(spec);
    const int highest = std::clamp(options.max_level, 0, top);
    const int level = level_of_case(number, {std::clamp(options.min_level, 0, highest), highest}, dice);
    Strategy strategy;
    strategy.full = level == top ? dice.chance(85) : dice.chance(level > 7 ? 50 : 10);
    strategy.split = static_cast<Split>(dice.index(3));
    if (dice.chance(50)) strategy.grid = static_cast<Split>(dice.index(3));
    strategy.reach = Wide{2} << dice.in({std::max(level - 2, 0), level + 1});
    const bool may_be_wide = level > 7 || number >= cases_with_small_values;
    if (may_be_wide && dice.chance(level == top ? 90 : 45))
        strategy.reach = dice.chance(70) ? infinite : Wide{1} << dice.in({4, 40});
    if (may_be_wide && dice.chance(4)) {
        strategy.reach = infinite;
        strategy.pattern = Pattern::highest;
    }
    if (number == first_top_case && level == top) {
        strategy.full = true;
        strategy.split = Split::few_large;
        strategy.grid = Split::balanced;
    }
    return draw_case(spec, level, strategy, dice, diagnostics);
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
    Strategy strategy;
    strategy.reach = infinite;
    strategy.full = index % patterns.size() != patterns.size() - 1;
    strategy.split = splits[index % splits.size()];
    strategy.grid = grids[index % grids.size()];
    if (index < patterns.size()) strategy.pattern = patterns[index];
    return draw_case(spec, top_level(spec), strategy, dice, diagnostics);
}

}  // namespace grader::spec
