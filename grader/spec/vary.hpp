// Small random changes to a sample, which need no structure.
#pragma once

#include "base/text.hpp"
#include "spec/dice.hpp"

namespace grader::spec {

// Signs and capitals that every sample's grid has exactly once, such as a maze's start and exit.
std::string markers_of(const Strings& samples);
bool keeps_markers(const Strings& samples, const std::string& input);

// Cuts, repeats or swaps a part of the word, or brings in a part of the other. Neither is empty.
void vary_word(std::string& word, std::string_view other, Dice& dice);

// One of the samples with a few tokens changed. Lines keep their number of tokens. With `keeps_form`,
// words keep their length and their signs, and a first line that may hold counts stays as it is.
std::string vary(const Strings& samples, bool keeps_form, Dice& dice);

}  // namespace grader::spec
