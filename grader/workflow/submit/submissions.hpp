// Turns a judged solution into a submission for the history, and the history into each problem's status.
#pragma once

#include "model/report.hpp"
#include "model/submission.hpp"
#include "workflow/assignment.hpp"

namespace grader::workflow {

// A solution as its author saved it, without what the problem supplies.
SubmittedFiles snapshot_of(const Program& solution, const Rules& rules, const Languages& languages);

// Writes a snapshot into a new folder, and returns the path of its source.
Path restore(const SubmittedFiles& files, const Path& folder);

// Copies the result into the submission. False, with nothing changed, if the solution could not be judged: a
// fault of the problem, a test without an answer or a missing toolchain.
bool take_result(Submission& submission, const Rules& rules, const ProblemReport& problem,
                 const SolutionResult& result);

// One for each problem of the workspace.
std::vector<ProblemStatus> read_statuses(const Workspace& workspace);

}  // namespace grader::workflow
