// The outcome of `grader harden`.
#pragma once

#include "model/stress_report.hpp"

namespace grader {

// A program that passes the tests of some subtasks, with an input of theirs on which it is wrong.
struct WrongProgram {
    StressCase failure;
    int line = 0;  // 0 for a program that was not changed
    std::string change;
    std::string changed_line;
    Strings subtasks;  // that it would earn
    bool earns_all = false;
};

struct HardenTotals {
    std::string problem;
    Strings solutions;
    std::size_t mutants = 0;  // that compile; the sum of the next four
    std::size_t killed = 0;
    std::size_t exposed = 0;
    std::size_t alike = 0;  // no input told them from their original
    std::size_t untested = 0;
    std::size_t submissions = 0;
    std::size_t cases = 0;
    bool is_guessed = false;   // the cases come from the samples
    std::string guessed_spec;  // empty if no structure fits them
    bool ran_out_of_time = false;
    Microseconds elapsed = 0;
};

struct SavedTest {
    std::string file;
    Strings subtasks;
    Bytes size = 0;
    bool stops_wrong_program = false;  // otherwise it was added because tests are few
};

struct HardenReport {
    std::vector<HardenTotals> problems;
    std::vector<WrongProgram> wrong_programs;
    std::vector<SavedTest> saved;
    Diagnostics errors;

    bool ok() const { return wrong_programs.empty() && errors.empty(); }
};

}  // namespace grader
