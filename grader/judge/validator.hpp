// Whatever can reject an input: a program, or a spec in the grader's own process.
#pragma once

#include "judge/problem_programs.hpp"

namespace grader::judge {

struct Validator {
    std::string name;
    Place place;
    std::variant<Invocation, spec::Spec> by;
    const Validation* stated = nullptr;  // what else a program is given, if anything
};

// For every input.
std::vector<Validator> validators_of(const Problem& problem);

// The same; or if only subtasks have validators, those of the last that does.
std::vector<Validator> validators_of_new_inputs(const Problem& problem);

// For a subtask's own constraints; empty if it states none.
std::vector<Validator> validators_of(const Problem& problem, const Subtask& subtask);

// The output of one that accepts has a line for each bound: bound MIN REACHED MAX REACHED NAME
ToolResult validate(Worker& worker, const Problem& problem, const TestCase& test, const Validator& validator,
                    const Data& input);

ToolResult validate_cached(Worker& worker, const Problem& problem, const TestCase& test,
                           const Validator& validator, const store::Content& input);

// What a testlib validator writes for --testOverviewLogFileName, through the cache. Nothing if it writes no
// such file.
std::optional<std::string> testlib_overview(Worker& worker, const Problem& problem, const TestCase& test,
                                            Invocation validator, const store::Content& input);

}  // namespace grader::judge
