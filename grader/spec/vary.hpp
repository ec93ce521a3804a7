// Small random changes to a sample, which need no structure.
#pragma once

#include <string>

#include "base/text.hpp"
#include "spec/dice.hpp"

namespace grader::spec {

// One of the samples with a few tokens changed. Lines keep their number of tokens.
std::string vary(const Strings& samples, bool keeps_form, Dice& dice);

}  // namespace grader::spec
