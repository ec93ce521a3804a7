// Integers that make hash tables slow. Each function gives `count` of them within the range, or none if the
// range has no room for such keys.
#pragma once

#include "spec/description.hpp"

namespace grader::spec {

// Numbers of buckets are asked of the C++ library that this process runs with, so these two vary with it.
std::vector<Int> keys_against_unordered_map(Range range, Int count, bool distinct);
std::vector<Int> keys_against_reserved_map(Range range, Int count, bool distinct);  // after reserve(count)

// For CPython's dict, and so for Counter and defaultdict. One key is repeated.
std::vector<Int> keys_against_dict(Range range, Int count);

}  // namespace grader::spec
