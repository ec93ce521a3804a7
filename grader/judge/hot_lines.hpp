// Runs a slow C, C++ or Python solution once more, to see where its time goes.
#pragma once

#include "judge/check.hpp"

namespace grader::judge {

// At most three, the hottest first. None for another language, or if the run cannot be sampled.
std::vector<HotLine> find_hot_lines(Worker& worker, const Rules& rules, const Program& program,
                                    const Case& test);

}  // namespace grader::judge
