// One entry of "problems" in config.json.
#pragma once

#include "formats/syntax/node.hpp"
#include "model/problem.hpp"

namespace grader::formats {

Problem read_problem(NodeReader& reader, const Node& node, const Workspace& workspace, Diagnostics& errors);

}  // namespace grader::formats
