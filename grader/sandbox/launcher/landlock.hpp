// Which files a confined program may use.
#pragma once

#include "base/fd.hpp"
#include "sandbox/command.hpp"

namespace grader::sandbox {

// Allows reading command.reach, writing command.scratch, and opening the two streams again by name.
Fd make_ruleset(const Command& command, int abi, int input, int output);

// Confines the calling process. Safe between vfork and exec; sets errno on failure.
bool enter_ruleset(int ruleset, bool hides_mounts);

}  // namespace grader::sandbox
