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

// One solution's tests, forked from a started interpreter that ends with this object.
class ForkedTests {
public:
    ForkedTests(Worker& worker, const Rules& rules, const Executable& solution)
        : worker_(worker), rules_(rules), solution_(solution) {}
    ForkedTests(const ForkedTests&) = delete;
    ForkedTests& operator=(const ForkedTests&) = delete;
    ~ForkedTests();

    static bool suits(const Rules& rules, const Executable& solution);

    // A pass that is far inside the limits, with the cost of the start added. Without one, nothing is known.
    std::optional<TestResult> pass_on(const StoredCase& test);

    // False once a run has crashed, has come near a limit or could not be forked.
    bool is_worthwhile() const { return is_worthwhile_; }

private:
    Worker& worker_;
    const Rules& rules_;
    const Executable& solution_;
    bool is_worthwhile_ = true;
};

}  // namespace grader::judge
