// Everything that comes before judging: compile, generate, validate, answer.
#pragma once

#include "judge/test_data.hpp"
#include "model/progress.hpp"
#include "workflow/assignment.hpp"
#include "workflow/pool.hpp"

namespace grader::workflow {

struct PreparedTest {
    judge::CleanText input;
    judge::CleanText answer;
};

struct Prepared {
    Diagnostics errors;          // the problem is broken if there are any
    Diagnostics invalid_inputs;  // those of the errors in which a validator rejects a test
    std::vector<std::optional<PreparedTest>> tests;   // nothing for one that is not selected, or broken
    std::vector<const build::Executable*> solutions;  // one for each entrant
    std::vector<std::shared_ptr<const build::Executable>>
        stand_ins;  // own the entries of `solutions` that were refused or skipped
};

// One result for each assignment.
std::vector<Prepared> prepare(Pool& pool, const std::vector<Assignment>& assignments, Progress& progress);

}  // namespace grader::workflow
