#include "model/recipes.hpp"

#include <algorithm>
#include <bit>
#include <grader/random.hpp>

#include "base/hash.hpp"

namespace grader {
namespace {

// How many cases of each generator it takes to open its ranges fully.
constexpr std::uint64_t ramp = 64;

Random random_for(std::uint64_t seed, std::uint64_t number) {
    return Random(Key("case").add(std::to_string(seed)).add(std::to_string(number)).digest().number());
}

std::int64_t draw_seed(Random& random) {
    return random.between(0, INT32_MAX);
}

int bits_of(std::uint64_t number) {
    return 64 - std::countl_zero(number);
}

// Each order of magnitude is as likely as any other.
std::uint64_t log_uniform(Random& random, std::uint64_t max) {
    const auto bits = random.between(1, std::max(bits_of(max), 1));
    return random.draw(std::min<std::uint64_t>(max, UINT64_MAX >> (64 - bits)));
}

std::int64_t draw_value(Random& random, const Parameter& parameter, std::uint64_t round,
                        int percent_at_far_end) {
    if (!parameter.choices.empty()) return round == 0 ? 0 : random.between(parameter.low, parameter.high);
    const std::int64_t origin = parameter.origin();
    const bool downwards = origin == parameter.high || (origin > parameter.low && random.chance(50));
    const auto width =
        static_cast<std::uint64_t>(downwards ? origin - parameter.low : parameter.high - origin);
    const std::uint64_t open_bits =
        (static_cast<std::uint64_t>(bits_of(width)) * std::min(round, ramp) + ramp - 1) / ramp;
    const std::uint64_t reach = std::min(width, (std::uint64_t{1} << open_bits) - 1);

    std::uint64_t distance = reach;
    if (!random.chance(percent_at_far_end)) {
        const auto kind = random.between(0, 9);
        distance = kind == 0 ? 0 : kind <= 2 ? random.draw(reach) : log_uniform(random, reach);
    }
    return origin + static_cast<std::int64_t>(distance) * (downwards ? -1 : 1);
}

Recipe draw_recipe(const std::vector<ArgumentPattern>& patterns, Random& random, std::uint64_t number,
                   std::uint64_t round, int percent_at_far_end) {
    Recipe recipe{.generator = number % patterns.size(), .seed = draw_seed(random)};
    for (const Parameter& parameter : patterns[recipe.generator].parameters()) {
        recipe.values.push_back(draw_value(random, parameter, round, percent_at_far_end));
    }
    return recipe;
}

}  // namespace

Recipe growing_recipe(const std::vector<ArgumentPattern>& patterns, std::uint64_t seed,
                      std::uint64_t number) {
    Random random = random_for(seed, number);
    return draw_recipe(patterns, random, number, number / patterns.size(), 12);
}

Recipe heavy_recipe(const std::vector<ArgumentPattern>& patterns, std::uint64_t seed, std::uint64_t number,
                    const std::optional<Recipe>& best) {
    Random random = random_for(seed, number);
    if (!best || random.chance(50)) return draw_recipe(patterns, random, number, ramp, 70);
    Recipe recipe = *best;
    recipe.seed = draw_seed(random);
    const std::size_t changed = random.index(recipe.values.size() + 1);
    if (changed < recipe.values.size())
        recipe.values[changed] =
            draw_value(random, patterns[recipe.generator].parameters()[changed], ramp, 40);
    return recipe;
}

std::int64_t derived_seed(std::int64_t seed, std::uint64_t number) {
    Random random = random_for(static_cast<std::uint64_t>(seed), number);
    return draw_seed(random);
}

}  // namespace grader
