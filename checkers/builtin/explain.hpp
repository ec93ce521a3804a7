// Says where and how an output is wrong.
#pragma once

#include "builtin/compare.hpp"
#include "model/report.hpp"

namespace grader::builtin {

struct Check {
    bool accepted = true;
    std::string message;
    Excerpt expected;
    Excerpt found;
    std::string accepted_by;  // a more lenient checker, if one would accept it
};

Check check(const Data& expected, const Data& found, const Comparison& comparison);

}  // namespace grader::builtin
