// Checks an input against a spec, down to every space and newline.
#pragma once

#include <cstdint>

#include "base/data.hpp"
#include "spec/spec.hpp"

namespace grader::spec {

struct Violation {
    std::int64_t line = 0;
    std::int64_t column = 0;
    std::string rule;  // "n must be between 1 and 100, found 0"
};

struct Bound {
    std::string name;  // "n", "the length of s", "sum(n)"
    std::string low;
    std::string high;
    bool reached_low = false;
    bool reached_high = false;
};

struct Validation {
    std::optional<Violation> violation;  // the first one
    std::vector<Bound> bounds;           // of a valid input, for the names that occur in it
};

Validation validate(const Spec& spec, const Data& input);
bool is_valid(const Spec& spec, std::string_view input);

}  // namespace grader::spec
