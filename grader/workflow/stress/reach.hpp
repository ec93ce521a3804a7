// Learns which cases are too much for the reference, since each timeout costs as much as a thousand others.
#pragma once

#include "workflow/stress/programs.hpp"

namespace grader::workflow {

// The input's size, then how far each of a generator's ranges is from its simplest value. For a spec, the
// length of the longest number takes the place of the ranges.
using Extent = std::vector<std::int64_t>;
Extent extent_of(const StressPrograms& programs, const Trial& trial);

class ReferenceReach {
public:
    bool excludes(const Extent& extent) const;
    void answered(const Extent& extent);
    void gave_up(Extent extent, Trial::Source source);

private:
    Extent answered_;  // the highest of each measure
    std::vector<Extent> too_much_;
};

}  // namespace grader::workflow
