// A solution to an output-only problem: a folder of files, each named after the test that it answers.
#pragma once

#include "build/executable.hpp"
#include "model/rules.hpp"

namespace grader::workflow {

constexpr Bytes max_answer_file_size = 512 * mib;

// A compile error if no file fits a test, or if it is not clear which does. Files that fit none are noted.
build::Executable gather_answers(const Rules& rules, const Program& solution, Strings& notes);

}  // namespace grader::workflow
