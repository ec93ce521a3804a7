// The parts of a task for CMS's italy_yaml loader that are written apart from task.yaml.
#pragma once

#include "export/groups.hpp"

namespace grader::exporting {

// It is also the name of a module, where a stub imports the solution.
std::string cms_task_name(const std::string& name);

// check/. Thresholds are left to the checker's adapter unless the score type applies them. CMS gives a
// checker no arguments, so where tests are checked in different ways, this returns a line for each that names
// its way.
Strings write_cms_checker(Draft& draft, Checking& checking, bool type_has_thresholds);

// sol/, for a task of this name. `groups` are those of task.yaml.
void write_cms_solutions(Draft& draft, const std::string& name, const std::vector<Group>& groups);

}  // namespace grader::exporting
