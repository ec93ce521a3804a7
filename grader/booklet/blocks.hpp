// The parts of a statement that come from the problem, in Markdown.
#pragma once

#include "booklet/chapter.hpp"
#include "booklet/wording.hpp"

namespace grader::booklet {

std::string time_text(Microseconds time, const Wording& say);
std::string memory_text(Bytes memory);

std::string limits_block(const Rules& rules, const Wording& say);

// Empty if there is only one. Warns of each subtask whose constraints only the setter knows.
std::string subtasks_block(const Problem& problem, const Wording& say, Strings& warnings);

std::string samples_block(const std::vector<Sample>& samples, const Wording& say);

}  // namespace grader::booklet
