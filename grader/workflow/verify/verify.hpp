// `grader verify`: runs everything, and says what is wrong with the problems themselves.
#pragma once

#include "model/verify_report.hpp"
#include "workflow/run/run.hpp"

namespace grader::workflow {

VerifyReport verify(Pool& pool, std::vector<Assignment> assignments, const RunPolicy& policy,
                    Progress& progress);

}  // namespace grader::workflow
