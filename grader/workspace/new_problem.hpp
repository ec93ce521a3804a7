#pragma once

#include "base/files.hpp"

namespace grader::workspace {

struct AddedProblem {
    Path config;
    bool is_new_config = false;
    std::vector<Path> files;
};

// Copies the example of this type of task into the nearest workspace, or into a new one here.
AddedProblem add_problem(const std::string& name, const std::string& type);

}  // namespace grader::workspace
