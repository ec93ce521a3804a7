// What this machine offers, and where this copy of the grader is installed.
#pragma once

#include <optional>
#include <string>

#include "base/files.hpp"

namespace grader {

// Both respect a container's limits.
int usable_cores();
Bytes available_memory();

// Nothing if the variable is unset or empty.
std::optional<std::string> environment_variable(const char* name);

// As the user typed it, for commands that can be pasted.
inline std::string program_name() {
    return program_invocation_name;
}

Path cache_folder();
Path launcher_path();
Path template_folder();  // what `grader new` copies
Path header_folder();    // holds grader/random.hpp and the other headers for setters

}  // namespace grader
