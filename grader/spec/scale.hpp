// Makes an input smaller while it keeps its proportions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "spec/spec.hpp"
#include "spec/writer.hpp"

namespace grader::spec {

struct Scale {
    std::string name;  // of the greatest size, which leads: "n", "len(s)"
    Strings others;    // the names of those that follow it
    Index leader = none;
    std::vector<Index> scaled;  // the leader and its followers
    Extents peaks;
    std::vector<Index> held;  // sizes that stay at their peaks

    Int top() const { return peaks[leader]; }

    // For a Manner in which the leader is `size`.
    Extents caps(Int size) const;
};

// From the peaks of an input of the largest sizes. Where no size varies, the numbers themselves are scaled.
// Nothing if there are none either.
std::optional<Scale> scale_of(const Spec& spec, const Extents& peaks);

}  // namespace grader::spec
