// Makes a failing input simpler while it stays valid, the reference answers it, and the verdict is the same.
#pragma once

#include "workflow/stress/search.hpp"

namespace grader::workflow {

// `find.trial` is the best so far at all times, so it is usable if this throws. False if time ran out.
bool shrink_case(Pool& pool, const StressPrograms& programs, FoundCase& find, Microseconds budget,
                 Progress& progress);

}  // namespace grader::workflow
