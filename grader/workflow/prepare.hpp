// Everything that comes before judging: compile, generate, validate, answer.
#pragma once

#include <algorithm>
#include <map>

#include "judge/test_data.hpp"
#include "model/progress.hpp"
#include "search/pool.hpp"
#include "workflow/assignment.hpp"

namespace grader::workflow {

using search::Pool;

struct PreparedTest {
    judge::CleanText input;
    judge::CleanText answer;
};

// A valid input for which there is neither an answer nor a reference.
struct Unanswered {
    store::Content input;
    Diagnostic error;  // one of Prepared::errors
};

struct Prepared {
    Diagnostics errors;  // the problem is broken if there are any
    Strings notes;
    Diagnostics invalid_inputs;  // those of the errors in which a validator rejects a test
    std::vector<std::optional<PreparedTest>> tests;   // nothing for one that is not selected, or broken
    std::vector<const build::Executable*> solutions;  // one for each entrant
    std::vector<std::shared_ptr<const build::Executable>>
        stand_ins;  // own the entries of `solutions` that were refused or skipped
    std::map<std::size_t, Unanswered> unanswered;  // by the test's index

    // Tests without an answer are errors, but do not keep the others from being judged.
    bool can_be_judged() const {
        return errors.empty() ||
               (errors.size() == unanswered.size() &&
                std::any_of(tests.begin(), tests.end(), [](const auto& test) { return test.has_value(); }));
    }
};

// For tests that are handed to another judge, which gives no second run: each file ends in a newline, unless
// bytes are compared.
void complete_last_lines(Rules& rules);

// One result for each assignment.
std::vector<Prepared> prepare(Pool& pool, const std::vector<Assignment>& assignments, Progress& progress);

}  // namespace grader::workflow
