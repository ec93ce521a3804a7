#pragma once

#include "formats/syntax/node.hpp"

namespace grader::formats {

// A missing or empty file reads as an empty object, and so does a broken one after noting why. Of a repeated
// key the last counts, with a warning. `constants` are replaced in the text before it is parsed.
Node read_yaml(const Path& file, Diagnostics& errors, Diagnostics& warnings,
               const Substitutions& constants = {});

}  // namespace grader::formats
