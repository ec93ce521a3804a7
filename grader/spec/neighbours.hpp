// Valid inputs near a given one, with the numbers and words on which programs tend to go wrong.
#pragma once

#include "spec/dice.hpp"
#include "spec/spec.hpp"

namespace grader::spec {

// What the programs under test mention, and may therefore treat specially.
struct Constants {
    std::vector<Int> numbers;
    Strings words;
};

// The input with a few values changed: to bounds, powers, squares, primes, constants, one another, and the
// numbers next to those. Nothing if the input is not valid, or no change is.
std::optional<std::string> neighbour_of(const Spec& spec, const std::string& input,
                                        const Constants& constants, Dice& dice);

}  // namespace grader::spec
