// Shrinks an input by editing its text.
#pragma once

#include "shrink/repairs.hpp"

namespace grader::shrink {

// Returns when no edit helps any more.
void shrink_text(TextOracle& oracle);

}  // namespace grader::shrink
