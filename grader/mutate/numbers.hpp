#pragma once

#include <string_view>

#include "base/text.hpp"

namespace grader::mutate {

// What someone might have written for this literal: one off, too small, or without its `LL`. The size of an
// array only ever shrinks.
Strings mistaken_numbers(std::string_view literal, bool is_size);

}  // namespace grader::mutate
