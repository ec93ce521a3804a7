// Several renames that happen together or not at all.
#pragma once

#include <functional>

#include "base/files.hpp"

namespace grader {

struct Rename {
    Path from;
    Path to;
    bool replaces = false;  // otherwise `to` must not exist
    Path shown;             // in a message
};

// If one fails, the earlier ones are undone and this throws. Once begun, they and `tidy` run to their end in
// a process of their own, which a kill of the grader does not reach.
void rename_together(const std::vector<Rename>& renames, const std::function<void()>& tidy);

}  // namespace grader
