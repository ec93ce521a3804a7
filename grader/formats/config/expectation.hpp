// What config.json expects of a solution: "expect", "score" and "subtask_scores".
#pragma once

#include "formats/syntax/node.hpp"
#include "model/subtask.hpp"

namespace grader::formats {

Expectation read_expectation(NodeReader& reader, const Node& solution, const std::vector<Subtask>& subtasks);

}  // namespace grader::formats
