// Patterns for the names in an export, such as "{student}_{id}_{file}".
#pragma once

#include <map>

#include "base/text.hpp"

namespace grader::classwork {

// By the placeholder's name. {number} is an id of digits, and is given as "id".
using Captures = std::map<std::string, std::string>;

// Beside the placeholders, * stands for any text and # for digits. Each takes as little as it can, but
// {student} at least `shortest_student` bytes. Letter case does not matter.
std::optional<Captures> match_name(std::string_view pattern, const std::string& name,
                                   std::size_t shortest_student = 0);

// For a pattern of a whole path, as a teacher gives it.
std::optional<std::string> why_not_a_layout(const std::string& pattern);

}  // namespace grader::classwork
