// "subtasks" and "rounding" in config.json.
#pragma once

#include "formats/syntax/node.hpp"
#include "model/problem.hpp"

namespace grader::formats {

// The tests whose names match one or more patterns. A pattern that matches none is a mistake.
Indexes matching_tests(NodeReader& reader, const Node* patterns, const std::vector<TestCase>& tests);

// For rules that have their tests and their task. It may add tests: see check_by_subtask(). Returns
// how the last subtask is checked.
SubtaskChecking read_subtasks(NodeReader& reader, const Node& problem, Rules& rules);

}  // namespace grader::formats
