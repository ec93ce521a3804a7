// Turns what a spec requires into checks at the earliest place, and into bounds that generating can aim at.
#pragma once

#include "spec/description.hpp"

namespace grader::spec {

// For `require` at the present end of `block`. Throws a Mistake.
void add_rule(Description& description, const Rule& rule, Index block);

// Once all is parsed: connects the totals, and finds what later fields need of earlier ones.
void add_aims(Description& description);

}  // namespace grader::spec
