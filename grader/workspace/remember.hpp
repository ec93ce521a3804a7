// Keeps a command's options in the grader.json among a problem's tests.
#pragma once

#include "model/problem.hpp"
#include "workspace/request.hpp"

namespace grader::workspace {

// Refuses, before any work is done, unless the command is about one problem that can have that file.
void require_own_settings(const Workspace& workspace, const Request& request);

// `problem` has the options applied. Returns a sentence on what was written.
std::string remember(const Problem& problem, const Request& request, const std::string& spec = "",
                     bool has_generator = false);

}  // namespace grader::workspace
