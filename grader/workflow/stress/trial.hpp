// One stress case, on its way from an input to a verdict.
#pragma once

#include "judge/evaluate.hpp"
#include "model/argument_pattern.hpp"

namespace grader::workflow {

struct Trial {
    enum class Source : std::uint8_t { given, generator, spec, guess };
    enum class Outcome : std::uint8_t {
        passed,   // so far
        failed,   // a solution did
        dropped,  // the input is probably not legal, and that is nobody's fault
        invalid,  // the input is not legal, but should be
        broken,   // one of the problem's programs failed
    };

    Source source = Source::given;
    std::optional<Recipe> recipe;  // for a generator
    int distance = 0;              // of a guessed input from the samples
    Outcome outcome = Outcome::passed;
    Diagnostic error;  // if dropped, invalid or broken
    Data input;
    Data answer;
    bool has_stored_answer = false;    // a test's own, not the reference's
    bool is_beyond_reference = false;  // so the solutions are only run
    std::size_t solution = 0;          // the one that failed
    judge::Evaluation evaluation;

    bool goes_on() const { return outcome == Outcome::passed; }
    bool ends_search() const { return outcome != Outcome::passed && outcome != Outcome::dropped; }
};

}  // namespace grader::workflow
