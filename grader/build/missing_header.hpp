// Says how to let the compiler reach a header that it could not.
#pragma once

#include "base/text.hpp"

namespace grader::build {

// Empty unless the compiler's messages name such a header.
std::string advice_on_header(const std::string& messages);

}  // namespace grader::build
