// Valid inputs from a spec. Each is a pure function of the arguments, the same on every platform.
#pragma once

#include <cstdint>

#include "base/units.hpp"
#include "spec/spec.hpp"

namespace grader::spec {

constexpr Bytes max_generated_size = 256 * mib;

// An input of level L has about 2^L values at most. At this level, sizes and values reach their bounds.
int top_level(const Spec& spec);

// Levels beyond the top one mean the top one. A spec that has no input within them gets one from outside.
struct CaseOptions {
    int min_level = 0;
    int max_level = 64;
};

// Case `number` of a search, from 0. Cases start tiny and stay mostly small; case 299 is of the top level.
// Nothing, and a diagnostic, if no input was found that meets the spec.
std::optional<std::string> stress_case(const Spec& spec, std::uint64_t seed, std::uint64_t number,
                                       const CaseOptions& options, Diagnostics& diagnostics);

// A test of the largest size, in a pattern that depends on `index`. It stays the same in later releases.
std::optional<std::string> draw_test(const Spec& spec, std::uint64_t seed, std::uint64_t index,
                                     Diagnostics& diagnostics);

}  // namespace grader::spec
