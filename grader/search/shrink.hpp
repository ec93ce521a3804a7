// Makes a failing input simpler while it stays valid, the reference answers it, and the verdict is the same.
#pragma once

#include "search/programs.hpp"
#include "spec/guess.hpp"

namespace grader::search {

// What is known of a failure. It is up to date at all times, so it is usable if shrinking throws.
struct Shrinking {
    Trial best;
    std::optional<Trial> by_generator;  // the last before a guess took over
    std::string guessed_spec;           // if one did
    bool could_edit = false;            // the text, and not just what the generator is given
    bool ran_out_of_time = false;
    bool is_too_large = false;
};

// `guess` is from the samples, and may be empty.
void shrink_case(const Programs& programs, const spec::Guess& guess, Shrinking& failure, Microseconds budget);

}  // namespace grader::search
