// Runs the problem's own programs: generators, validators and the reference. Nothing here is cached.
#pragma once

#include "judge/check.hpp"
#include "judge/solution_run.hpp"
#include "model/problem.hpp"

namespace grader::judge {

struct ToolResult {
    std::string failure;  // how it ended, if not well
    std::string error_output;
    bool timed_out = false;
    bool rejected = false;  // it ended of its own accord, with a failing status
    Data output;

    bool failed() const { return !failure.empty(); }
};

struct ToolOptions {
    Strings environment;
    Bytes output_limit = 64 * mib;
    int success_status = 0;
};

sandbox::Command tool_command(const Rules& rules, const Executable& tool, const Strings& arguments);

// In the scratch folder as the caller has prepared it.
ToolResult run_tool(Worker& worker, const Rules& rules, const Executable& tool, const Strings& arguments,
                    const Data& input, const ToolOptions& options = {});

ToolResult run_generator(Worker& worker, const Rules& rules, const Executable& generator,
                         const Strings& arguments, const ToolOptions& options);

Data with_header_and_footer(const TestCase& test, const Data& input);

ToolResult generate_test(Worker& worker, const Rules& rules, const TestCase& test);

// With the test's own arguments for this validator, then those of the call.
ToolResult run_validator(Worker& worker, const Problem& problem, const TestCase& test,
                         const Validation& validation, const Data& input);

// Confined like any solution, but under the given limits.
ToolResult run_reference(Worker& worker, const Rules& rules, const Executable& reference, const Case& test,
                         const Limits& limits, Repeats repeats = Repeats::when_doubtful);

// Far more than a solution gets: the reference may be a brute force.
Limits reference_limits(const Rules& rules, const Executable& reference);

}  // namespace grader::judge
