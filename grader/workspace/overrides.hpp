// What the command line changes in the problems and languages that were found.
#pragma once

#include "model/problem.hpp"
#include "workspace/request.hpp"

namespace grader::workspace {

void apply_overrides(Workspace& workspace, const Request& request);

// The --spec, or else the NAME.spec beside the first FILE; empty if there is neither.
std::string chosen_spec(const std::string& flag, const Request& request, const Path& lender = {});

// These put theirs in the place of the problem's own, if it is not empty. A spec also replaces the
// generators.
void override_spec(Problem& problem, const std::string& chosen);
void override_generator(Problem& problem, const std::string& command, const Languages& languages);

// For a search: --spec, or else what grader.json has, the seeds of an interactor that takes one, or a.spec.
void choose_inputs(Problem& problem, const std::string& flag, const Request& request,
                   const Languages& languages);

// a_brute.* beside the solution a.*, unless it is empty.
std::optional<Program> brute_force_for(const Problem& problem, const Request& request,
                                       const Languages& languages);

}  // namespace grader::workspace
