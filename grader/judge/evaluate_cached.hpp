// The cache around evaluate(). Runs and checks are kept apart, so a new answer or checker needs no new run.
#pragma once

#include "judge/evaluate.hpp"

namespace grader::judge {

// A test whose data is in the cache.
struct StoredCase {
    const TestCase& settings;
    const store::Content& input;
    const store::Content& answer;

    Case data() const { return {settings, input.data, answer.data}; }
};

// Of the options, it takes the limits and the policy for repeats.
TestResult evaluate_cached(Worker& worker, const Rules& rules, const Executable& solution,
                           const StoredCase& test, const EvaluationOptions& options = {});

}  // namespace grader::judge
