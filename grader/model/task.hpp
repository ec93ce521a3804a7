// The kinds of task: how a solution gets a test and gives its answer. judge/tasks has a file for each.
#pragma once

#include <variant>

#include "model/checker.hpp"

namespace grader {

// Reads an input and writes an output.
struct Batch {
    std::string input_file;  // in the solution's working folder; empty for standard input
    std::string output_file;
};

// Talks to an interactor over its standard streams.
struct Interactive {
    Checker interactor;
};

constexpr int max_processes = 64;

// Copies of the solution that share nothing but a manager, which speaks CMS's protocol.
struct Communication {
    Checker manager;
    int processes = 1;
    bool uses_fifos = false;         // whose paths are its arguments, in place of its standard streams
    bool always_gets_index = false;  // and not only when there are several copies
};

// A solution is a folder of answers. A program may stand in for it, and is run like a batch one.
struct OutputOnly {
    Batch stand_in;
};

// Runs as `solution 0 FILE` on the input, then as `solution 1 FILE`, which has only that file and prints the
// output.
struct TwoSteps {};

using Task = std::variant<Batch, Interactive, Communication, OutputOnly, TwoSteps>;

}  // namespace grader
