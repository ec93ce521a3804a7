// Where the inputs of a search come from: a program, a spec, or a guess from the samples.
#pragma once

#include "spec/guess.hpp"
#include "workflow/stress/evidence.hpp"
#include "workflow/stress/programs.hpp"

namespace grader::workflow {

// One of several parts of a search, from 0. No two share a seed.
struct SeedShare {
    std::uint64_t seed = 0;
    std::int64_t part = 0;
    std::int64_t parts = 1;
};

class CaseSource {
public:
    virtual ~CaseSource() = default;

    // Its case `number`, from 0: tiny at first. It depends on nothing but the number and the seed.
    virtual Trial make(judge::Worker& worker, std::uint64_t number) const = 0;

    // A case that is likely to take long, perhaps a variation of the slowest so far.
    virtual Trial make_heavy(judge::Worker& worker, std::uint64_t number, const Trial* slowest) const = 0;

    // What kind of input one of its heavy cases is; empty if it has no word for it.
    virtual std::string shape_of(const Trial& /*trial*/) const { return ""; }

    // Why the inputs that it has given prove nothing, if they do not.
    virtual std::optional<Diagnostic> fault(const Variety& /*inputs*/) const { return std::nullopt; }
};
using CaseSources = std::vector<std::unique_ptr<CaseSource>>;

// One for each of the problem's generators, then one for its spec, if `uses_spec`.
CaseSources sources_of(const StressPrograms& programs, bool uses_spec, const SeedShare& share);

std::unique_ptr<CaseSource> source_of(const spec::Guess& guess, const SeedShare& share);

}  // namespace grader::workflow
