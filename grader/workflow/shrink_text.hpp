// Shrinks an input by editing its text.
#pragma once

#include "workflow/repairs.hpp"

namespace grader::workflow {

// Returns when no edit helps any more.
void shrink_text(TextOracle& oracle);

}  // namespace grader::workflow
