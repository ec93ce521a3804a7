#pragma once

#include "sandbox/view.hpp"

namespace grader::sandbox {

// Gives this process a mount namespace of its own, whose root holds only the view. The machine's own mounts
// never change. Throws if the machine does not allow it, and the process must then start nothing.
void enter_view(const View& view);

}  // namespace grader::sandbox
