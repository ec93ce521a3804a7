#pragma once

#include "statement/text/sentence.hpp"

namespace grader::statement {

// Fills in the reading's limits, and how outputs are to be checked.
void read_judging(const Sentences& sentences, Reading& reading);

}  // namespace grader::statement
