// "subtasks" and "expect" in config.json.
#pragma once

#include "formats/syntax/node.hpp"
#include "model/problem.hpp"

namespace grader::formats {

std::vector<Subtask> read_subtasks(NodeReader& reader, const Node& problem,
                                   const std::vector<TestCase>& tests);

Expectation read_expectation(NodeReader& reader, const Node* node, const std::vector<Subtask>& subtasks);

}  // namespace grader::formats
