// Runs one program on the grader's own standard streams, or on a test, and judges nothing.
#pragma once

#include "judge/solution_run.hpp"

namespace grader::workflow {

struct Launch {
    const Rules& rules;
    const build::Executable& program;
    TestCase settings;          // with the program's arguments
    std::optional<Data> input;  // in place of standard input
    std::optional<Microseconds> time_limit;
};

// The program is confined as in judging. Where the problem has an input or output file, that takes the place
// of the stream.
judge::Run execute(judge::Worker& worker, const Launch& launch);

}  // namespace grader::workflow
