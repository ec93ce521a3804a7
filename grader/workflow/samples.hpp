#pragma once

#include "model/problem.hpp"

namespace grader::workflow {

// The smallest hand-written tests, those called samples first. Without tests, the inputs in the problem's
// folder.
std::vector<TestCase> samples_of(const Problem& problem);

Strings inputs_of(const std::vector<TestCase>& samples);

}  // namespace grader::workflow
