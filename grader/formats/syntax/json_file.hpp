#pragma once

#include "formats/syntax/node.hpp"

namespace grader::formats {

// JSON with comments and trailing commas. A repeated key is noted, and the first is kept.
std::optional<Node> read_json(const Path& file, Diagnostics& errors);

}  // namespace grader::formats
