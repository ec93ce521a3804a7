// What a runtime or a compiler says of a program's failure.
#pragma once

#include "model/report.hpp"

namespace grader::report {

// "NameError: name 'x' is not defined". Empty if the test's evidence names no exception or other cause.
std::string cause_of_crash(const TestResult& test);

struct SourceLine {
    std::size_t file = 0;
    std::size_t line = 0;  // from 1
};

// The innermost place in these sources that the test's stack trace or a sanitizer names.
std::optional<SourceLine> line_of_crash(const TestResult& test, const std::vector<SourceText>& sources);

// The place of the compiler's first error.
std::optional<SourceLine> line_of_compile_error(const SolutionResult& result);

}  // namespace grader::report
