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

using Task = std::variant<Batch, Interactive>;

}  // namespace grader
