// Mutants: small changes to a source that imitate common mistakes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "model/language.hpp"

namespace grader::mutate {

// Bytes of a source.
struct Stretch {
    std::size_t offset = 0;
    std::size_t end = 0;
};

struct Mutant {
    // What the change lies in, if a running program can choose between its two versions.
    enum class Site : std::uint8_t { none, expression, condition, statement };

    Stretch changed;
    std::string replacement;
    int line = 0;
    std::string change;  // as in "`<` becomes `<=`"
    Site site = Site::none;
    Stretch around;  // the site
};

bool can_be_mutated(Syntax syntax);

// In the order of the source. Some may not compile, and many change nothing that a valid input shows.
std::vector<Mutant> find_mutants(const std::string& source, Syntax syntax);

std::string mutated(const std::string& source, const Mutant& mutant);

// The line on which the change starts, as it then reads.
std::string mutated_line(const std::string& source, const Mutant& mutant);

}  // namespace grader::mutate
