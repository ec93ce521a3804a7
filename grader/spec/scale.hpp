// Makes an input smaller while it keeps its proportions.
#pragma once

#include "spec/spec.hpp"
#include "spec/writer.hpp"

namespace grader::spec {

struct Scale {
    std::string name;  // of the greatest size: "n", "len(s)"
    Strings others;    // the names of those that grow with it
    Index greatest = none;
    std::vector<Index> scaled;  // the greatest size, and those that grow with it
    Extents peaks;
    std::vector<Index> held;  // sizes that stay at their peaks

    Int top() const { return peaks[greatest]; }

    // For a Strategy in which the greatest size is `size`.
    Extents caps(Int size) const;
};

// From the peaks of an input of the largest sizes. Where no size varies, the numbers themselves are scaled.
// Nothing if there are none either.
std::optional<Scale> scale_of(const Spec& spec, const Extents& peaks);

}  // namespace grader::spec
