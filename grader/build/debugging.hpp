// Builds that look for mistakes: with sanitizers and the library's checks.
#pragma once

#include "model/language.hpp"

namespace grader::build {

enum class Checks : std::uint8_t {
    thorough,  // for one input: the library's debug mode can make a program quadratic
    quick,     // for many: no debug mode, and little more time than the problem gives
};

// For C and C++.
Strings sanitizer_flags(Checks checks);
Strings sanitizer_environment(bool zeroes_heap = false);

// As --debug wants it: with checks and warnings, with LOCAL in the place of ONLINE_JUDGE, and with room for
// what the checks cost.
Language for_debugging(Language language);

}  // namespace grader::build
