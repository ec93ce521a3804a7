// Adds tests to a problem, for add, stress and harden.
#pragma once

#include "base/folder_lock.hpp"
#include "model/harden_report.hpp"
#include "workflow/stress/save_case.hpp"
#include "workspace/request.hpp"

namespace grader::workspace {

// Hold it from loading a workspace until adding to it, so that two graders do not interleave their additions.
FolderLock lock_workspace();

// Refuses a problem that cannot take a new test.
void require_test_folder(const Problem& problem, const Request& request);

// Saves all of the tests and edits config.json to match, or refuses and changes nothing. `problem` has its
// own spec and validators, not those of the command line, since they judge the tests from then on.
std::vector<SavedTest> save_tests(judge::Worker& worker, const Workspace& workspace, const Problem& problem,
                                  const std::vector<workflow::NewTest>& tests);

std::string describe_saved(const SavedTest& saved, const Problem& problem);

// For `grader add`: the one problem that the request means. Refuses if that cannot take a test.
Workspace open_for_adding(const Request& request);

// Saves a test that the user supplied, or gives an earlier one its answer. Returns what to tell the user.
std::string add_test(judge::Worker& worker, const Workspace& workspace, const Request& request,
                     const Data& input, const std::optional<Data>& answer);

}  // namespace grader::workspace
