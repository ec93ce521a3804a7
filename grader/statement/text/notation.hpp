#pragma once

#include <string>
#include <string_view>

namespace grader::statement {

// TeX's commands and Unicode's signs as one would type them: a_{i} <= 2*10^{5}. Formulas stay between single
// dollars, and what is quoted gets plain quotes or backticks.
std::string plain_notation(std::string_view text);

}  // namespace grader::statement
