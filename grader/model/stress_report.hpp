// The outcome of `grader stress`.
#pragma once

#include <optional>

#include "base/data.hpp"
#include "model/report.hpp"

namespace grader {

struct StressTotals {
    std::string problem;
    Strings solutions;
    std::uint64_t cases = 0;
    std::uint64_t distinct = 0;
    std::uint64_t skipped = 0;    // the reference was too slow, so the output was not checked
    std::uint64_t dropped = 0;    // the input was probably not legal
    std::uint64_t undecided = 0;  // the output differed, but several answers are right
    bool checks_outputs = true;   // false with neither a reference nor a checker
    std::size_t samples = 0;      // that the inputs were guessed from, if they were
    std::string guessed_spec;     // empty if no structure fits them
    Microseconds elapsed = 0;
};

// "1,200 cases, 950 per second, 1,100 distinct inputs"
std::string describe_pace(const StressTotals& totals);

// An input worth showing: one that fails, or the slowest.
struct StressCase {
    std::string problem;
    std::string solution;
    TestResult result;
    Data input;
    Data expected;
    Data output;

    Strings found_with;        // the generator and its arguments, before any shrinking
    std::string guessed_spec;  // by which it was shrunk, if the search did not guess it
    bool is_guessed = false;   // nothing says that the input is legal
    Strings unread;            // by the spec, which may therefore allow too much
    std::optional<Data>
        generator_input;  // if it is guessed, the smallest failing one that the generator printed
    std::optional<Data> input_to_save;  // the smallest that is surely valid, if one is
    bool has_stored_answer = false;     // `expected` is a test's own
    std::int64_t original_lines = 0;
    Microseconds shrink_time = 0;
    std::string input_path;
    Strings replay;
    Strings notes;
};

struct StressReport {
    std::uint64_t seed = 0;
    std::string shard;      // as in "2/4"; empty for a whole search
    bool is_search = true;  // and not one given input
    std::vector<StressTotals> searches;
    std::optional<StressCase> failure;
    std::vector<StressCase> slowest;
    std::vector<StressCase> undefined_behaviour;  // that left the output right
    std::vector<StressCase> differences;          // from the reference, where several answers are right
    Diagnostics errors;
    bool interrupted = false;

    bool ok() const { return !failure && errors.empty() && !interrupted; }
};

}  // namespace grader
