// Everything that comes before judging: compile, generate, validate, answer.
#pragma once

#include <algorithm>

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
    Diagnostics errors;  // the problem is broken if there are any
    Strings notes;
    Diagnostics invalid_inputs;  // those of the errors in which a validator rejects a test
    std::vector<std::optional<PreparedTest>> tests;   // nothing for one that is not selected, or broken
    std::vector<const build::Executable*> solutions;  // one for each entrant
    std::vector<std::shared_ptr<const build::Executable>>
        stand_ins;               // own the entries of `solutions` that were refused or skipped
    std::size_t unanswered = 0;  // how many of the errors say that a test has no answer

    // Tests without an answer are errors, but do not keep the others from being judged.
    bool can_be_judged() const {
        return errors.empty() ||
               (errors.size() == unanswered &&
                std::any_of(tests.begin(), tests.end(), [](const auto& test) { return test.has_value(); }));
    }
};

// One result for each assignment.
std::vector<Prepared> prepare(Pool& pool, const std::vector<Assignment>& assignments, Progress& progress);

}  // namespace grader::workflow
