// Removes a stretch from everything that one size counts: items, passes, letters and vertices.
#pragma once

#include <vector>

#include "spec/recording.hpp"

namespace grader::spec {

// The entries that are the size of others, outermost first.
std::vector<Index> find_owners(const Recording& recording);

// Positions count from 0, up to the owner's value. Indexes follow what they point at.
void cut(const Recording& recording, Index owner, Int from, Int length, Revision& revision);

// Replaces these entries' values by `lowest`, `lowest` + 1 and so on, in the same order and with the same
// ties.
void compress(const std::vector<Index>& entries, Int lowest, Revision& revision);

}  // namespace grader::spec
