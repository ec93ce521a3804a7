#pragma once

#include "model/standings.hpp"

namespace grader::report {

// The page to hand to one student. It has nothing of the others, and of a hidden test only the verdict.
std::string render_feedback(const Report& report, const Standing& standing);

}  // namespace grader::report
