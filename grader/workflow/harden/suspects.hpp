// Programs that may be wrong, and how they are built.
#pragma once

#include "mutate/mutants.hpp"
#include "workflow/harden/probes.hpp"

namespace grader::workflow {

// An input on which a suspect fails, though it passes the tests of these subtasks, which the input fits.
struct Exposure {
    const Probe* probe = nullptr;
    Indexes subtasks;
    bool is_timeout = false;
};

// A mutant, a submission, or an original as it stands.
struct Suspect {
    Program program;
    std::optional<std::size_t> original;  // nothing for a submission
    std::optional<mutate::Mutant> mutant;
    std::string changed_line;
    std::optional<build::Executable> switched;  // a program with many mutants, set to this one

    bool compiles = true;
    bool fails_a_test = false;
    bool is_tested = true;  // false if time ran out first
    Indexes earned;         // the subtasks whose tests it has passed so far
    std::vector<Exposure> exposures;
};

// The originals and their mutants. Says which cannot be mutated.
std::vector<Suspect> suspects_from(const StressPrograms& programs, const Languages& languages,
                                   Progress& progress);

// Builds as many mutants as it can into few programs. One that fails `test` with no mutant chosen is not
// used.
void build_switched(Pool& pool, const StressPrograms& programs, const Probe& test, Microseconds deadline,
                    std::vector<Suspect>& suspects, Progress& progress);

}  // namespace grader::workflow
