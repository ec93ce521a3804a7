// The cache keys of what programs make of a test. Each covers the rules and the test whole, but for the
// fields that it names as not mattering.
#pragma once

#include "judge/worker.hpp"
#include "model/rules.hpp"

namespace grader::judge {

// Of how any program is run on the test. The caller adds the program, its limits and the input.
Key run_key(std::string_view kind, Worker& worker, const Rules& rules, const TestCase& test);

// Of that, and of how an output is checked. The caller adds the input, the answer and the output.
Key check_key(std::string_view kind, Worker& worker, const Rules& rules, const TestCase& test);

}  // namespace grader::judge
