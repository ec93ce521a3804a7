// Finds the fields that decide how long an input is, and how long it can get.
#pragma once

#include "spec/description.hpp"

namespace grader::spec {

// Words up to this length cost no more than a number.
constexpr Int short_word = 20;

void find_sizes(Description& description);

}  // namespace grader::spec
