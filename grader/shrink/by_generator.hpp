// Shrinks an input by changing what its generator is given, so that every candidate is one that the generator
// itself has printed.
#pragma once

#include <functional>

#include "model/argument_pattern.hpp"

namespace grader::shrink {

// As <grader/random.hpp> records and replays them.
struct Draw {
    std::uint64_t site = 0;
    std::uint64_t value = 0;
};

struct GeneratorCall {
    Recipe recipe;
    std::optional<std::vector<Draw>> draws;  // nothing: the generator draws from its seed
};

class GeneratorOracle {
public:
    virtual ~GeneratorOracle() = default;

    // With the draws that the generator really made, if it uses <grader/random.hpp>.
    virtual const GeneratorCall& best_call() const = 0;

    // The first candidate whose input is simpler than the best and still fails becomes the best, and its
    // index is returned. Nothing if none does, or time is up. `candidate` may be called from several threads.
    virtual std::optional<std::size_t> adopt_first_call(
        std::size_t count, const std::function<GeneratorCall(std::size_t)>& candidate) = 0;
};

// Tries lower values of the ranges, each with this many seeds.
void shrink_arguments(GeneratorOracle& oracle, const std::vector<Parameter>& parameters, std::size_t seeds);

// Deletes, zeroes, lowers and reorders the recorded draws.
void shrink_draws(GeneratorOracle& oracle, const std::vector<Parameter>& parameters);

}  // namespace grader::shrink
