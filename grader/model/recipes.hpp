// Chooses what to generate. Every choice is a function of the search's seed and the case's number alone.
#pragma once

#include "model/argument_pattern.hpp"

namespace grader {

// Ranges start at their simplest value, open up over the first cases, and favour their bounds.
Recipe growing_recipe(const std::vector<ArgumentPattern>& patterns, std::uint64_t seed, std::uint64_t number);

// Mostly the far ends of the ranges, or else `best` with one thing changed.
Recipe heavy_recipe(const std::vector<ArgumentPattern>& patterns, std::uint64_t seed, std::uint64_t number,
                    const std::optional<Recipe>& best);

// Another seed for a generator.
std::int64_t derived_seed(std::int64_t seed, std::uint64_t number);

}  // namespace grader
