#pragma once

#include "workflow/harden/screening.hpp"

namespace grader::workflow {

// For a problem with few tests: those of `cases` that reach bounds of the spec which neither the tests nor
// `chosen` reach, then some with other answers. Mutants cannot stand for a case that the author never thought
// of.
Probes boundary_cases(const Hardening& work, const Probes& tests, const Probes& chosen, const Probes& cases);

}  // namespace grader::workflow
