// One case of a search, on its way from an input to a verdict.
#pragma once

#include "judge/evaluate.hpp"
#include "shrink/by_generator.hpp"
#include "spec/shapes.hpp"

namespace grader::search {

struct Trial {
    enum class Origin : std::uint8_t { given, generator, spec, guess };
    enum class Outcome : std::uint8_t {
        passed,   // so far
        failed,   // a solution did
        dropped,  // the input is probably not legal, and that is nobody's fault
        broken,   // one of the problem's programs failed, or an input that should be legal is not
    };

    Origin origin = Origin::given;
    std::uint64_t number = 0;                        // in its search
    std::optional<Recipe> recipe;                    // of a generator's input
    std::optional<std::vector<shrink::Draw>> draws;  // that the generator made, while shrinking records them
    std::optional<spec::Shape> shape;                // of a spec's input that is meant to be slow
    int distance = 0;                                // of a guessed input from the samples
    std::int64_t size = 0;                           // of one of the SizedInputs
    Outcome outcome = Outcome::passed;
    Diagnostic error;  // if dropped or broken
    Data input;
    Data answer;
    bool has_stored_answer = false;    // a test's own, not the reference's
    bool is_beyond_reference = false;  // so the solutions are only run
    std::size_t solution = 0;          // the last that was run
    judge::Evaluation evaluation;
    bool is_undecided = false;                     // an output may be another right answer
    std::optional<Diagnosis> undefined_behaviour;  // of that solution, though its output was right

    bool goes_on() const { return outcome == Outcome::passed; }
    bool ends_search() const { return outcome == Outcome::failed || outcome == Outcome::broken; }
    Verdict verdict() const { return evaluation.result.verdict; }
    bool has_wrong_output() const { return verdict() == Verdict::WA || verdict() == Verdict::PC; }
};

using Origin = Trial::Origin;
using Outcome = Trial::Outcome;
using judge::Worker;

}  // namespace grader::search
