#pragma once

#include <functional>

#include "base/files.hpp"

namespace grader::workspace {

struct AddedProblem {
    Path config;
    bool is_new_config = false;
    std::vector<Path> files;
};

struct NewProblem {
    std::string entry;                                // for config.json
    std::vector<std::pair<Path, std::string>> files;  // from the workspace's root
};

// Adds it to the nearest workspace, or to a new one here.
AddedProblem add_problem(const std::string& name, const std::function<NewProblem(const Path& root)>& make);

NewProblem example_problem(const std::string& name, const std::string& type);

}  // namespace grader::workspace
