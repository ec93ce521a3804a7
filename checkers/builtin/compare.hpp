// The built-in checkers. They stream: unless order does not matter, memory does not grow with the output.
#pragma once

#include <optional>

#include "base/data.hpp"
#include "model/checker.hpp"

namespace grader::builtin {

// Byte offsets of the first difference that matters.
struct Difference {
    Bytes expected = 0;
    Bytes found = 0;
};

// Nothing if `found` is acceptable.
std::optional<Difference> compare(const Data& expected, const Data& found, const Comparison& comparison);

// How many lines differ from the line of the same number. For the modes that go line by line.
std::int64_t count_differing_lines(const Data& expected, const Data& found, const Comparison& comparison);

}  // namespace grader::builtin
