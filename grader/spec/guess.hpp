// What a problem's inputs probably look like, from its samples alone.
#pragma once

#include "base/shrinking.hpp"
#include "base/text.hpp"
#include "spec/neighbours.hpp"
#include "spec/spec.hpp"

namespace grader::spec {

struct Guess {
    // Every one of `samples` is valid by it. Nothing if no structure fits.
    std::optional<Spec> spec;

    // Without trailing spaces and blank lines. Those that are huge or not text are left out.
    Strings samples;

    // The same structure with ever wider ranges, from those of the samples on.
    std::vector<Spec> widenings;

    // The spec allows more than the samples suggest, as for "12:30", so only varied samples are tried.
    bool is_loose = false;
    bool has_forms = false;  // as that one, and not just markers in a grid
};

Guess guess(const Strings& samples);

// Whether the spec is a draft that lacks a form which the samples' words have. The guess is then the safer
// one.
bool is_better_than(const Guess& guess, const Spec& spec);

struct GuessedCase {
    std::string input;
    int distance = 0;  // the greater, the likelier that the problem forbids this input
};

// Case `number` of a search, from 0: near the samples first, wider later. Nothing if there is no sample.
std::optional<GuessedCase> guessed_case(const Guess& guess, std::uint64_t seed, std::uint64_t number,
                                        const Constants& constants = {});

// 0 within the samples' own ranges, 1 and more for each widening.
int distance(const Guess& guess, const std::string& input);

// Stays within `guess.spec`, widened only as far as the oracle's input needs. False, with nothing proposed,
// if the guess is loose or no structure fits both the samples and that input.
bool shrink(const Guess& guess, TextOracle& oracle);

}  // namespace grader::spec
