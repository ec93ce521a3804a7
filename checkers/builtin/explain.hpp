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
    bool differs_only_in_case = false;
};

Check check(const Data& expected, const Data& found, const Comparison& comparison);

}  // namespace grader::builtin
