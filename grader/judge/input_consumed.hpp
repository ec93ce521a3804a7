// Measures how much of its input a program reads, through its buffers.
#pragma once

#include "judge/solution_run.hpp"

namespace grader::judge {

// How many tokens beyond the input's last the program asks for: negative if it leaves some unread. Only a few
// either way can be told apart. Nothing if the input is too large, or the task has no standard input.
std::optional<int> tokens_read_beyond(Worker& worker, const Rules& rules, const Executable& program,
                                      const Case& test);

}  // namespace grader::judge
