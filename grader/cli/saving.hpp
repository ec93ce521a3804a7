// Adds tests to a problem, for add, stress and harden.
#pragma once

#include "base/folder_lock.hpp"
#include "cli/options.hpp"
#include "model/harden_report.hpp"
#include "workflow/stress/save_case.hpp"

namespace grader::cli {

// Held to load a workspace that is to be added to, so that another grader's addition is seen whole or not at
// all.
FolderLock lock_workspace();

// Refuses a problem that cannot take a new test.
void require_test_folder(const Problem& problem, const Subject& subject);

// Saves all of the tests and edits config.json to match, or refuses and changes nothing. `problem` has its
// own spec and validators, not those of the command line, since they judge the tests from then on.
std::vector<SavedTest> save_tests(judge::Worker& worker, const Workspace& workspace, const Problem& problem,
                                  const std::vector<workflow::NewTest>& tests);

std::string describe_saved(const SavedTest& saved, const Problem& problem);

// How to get from a guess to a spec whose inputs may be saved.
std::string how_to_confirm(const Subject& subject, const Problem& problem);

}  // namespace grader::cli
