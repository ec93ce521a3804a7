// Additions to config.json that leave the rest of it, comments included, as the user wrote it.
#pragma once

#include "model/problem.hpp"

namespace grader::formats {

// Adds the JSON text `entry` as the last problem. False after noting why not.
bool add_problem(const Path& config, const std::string& name, const std::string& entry, Diagnostics& errors);

// Returns a name containing `stem` under which a new test is in exactly the wanted subtasks, or nothing after
// noting why there is none. The name is chosen to fit their patterns, and is added to those that it cannot
// fit.
std::optional<std::string> enrol_test(const Path& config, const std::string& problem, const std::string& stem,
                                      const Indexes& wanted, Diagnostics& errors);

}  // namespace grader::formats
