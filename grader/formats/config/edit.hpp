// Additions to config.json that leave the rest of it, comments included, as the user wrote it.
#pragma once

#include <functional>

#include "base/fd.hpp"
#include "model/problem.hpp"

namespace grader::formats {

// Held from reading config.json to replacing it, so that two graders do not undo each other's additions.
Fd lock_config(const Path& config);

// Adds the JSON text `entry` as the last problem. The caller holds the lock. False after noting why not.
bool add_problem(const Path& config, const std::string& name, const std::string& entry, Diagnostics& errors);

// Picks a name containing `stem` under which a new test is in exactly the wanted subtasks; false after
// noting why there is none. The name is chosen to fit their patterns, and is added to those that it cannot
// fit, but only after `write_test` has returned: a pattern without a test would break the workspace.
bool enrol_test(const Path& config, const std::string& problem, const std::string& stem,
                const Indexes& wanted, const std::function<void(const std::string& name)>& write_test,
                Diagnostics& errors);

}  // namespace grader::formats
