// The system calls that each policy allows. Landlock guards the content of files; this guards the rest.
#pragma once

#include "sandbox/protocol.hpp"

namespace grader::sandbox {

Filters compile_filters(Policy policy, int landlock_abi, bool forks_cases);

}  // namespace grader::sandbox
