#pragma once

#include "formats/syntax/node.hpp"

namespace grader::formats {

// JSON with comments and trailing commas. A repeated key is noted, and the first is kept.
std::optional<Node> read_json(const Path& file, Diagnostics& errors);

// The same for text that is in no file. `name` stands for it in messages.
std::optional<Node> parse_json(std::string text, const std::string& name, Diagnostics& errors);

}  // namespace grader::formats
