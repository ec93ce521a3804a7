#pragma once

#include "formats/syntax/node.hpp"

namespace grader::formats {

// A missing or empty file reads as an empty object, and so does a broken one after noting why.
Node read_yaml(const Path& file, Diagnostics& errors);

}  // namespace grader::formats
