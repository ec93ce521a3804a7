#pragma once

#include "formats/syntax/node.hpp"

namespace grader::formats {

// A number's text has a point or an exponent exactly if TOML calls it a float.
std::optional<Node> read_toml(const Path& file, Diagnostics& errors);

}  // namespace grader::formats
