// From the command line to the tests and solutions of a workspace's problems.
#pragma once

#include "cli/options.hpp"
#include "workflow/assignment.hpp"
#include "workspace/discovery.hpp"

namespace grader::cli {

// "2" stands for sample-2, or else for the one test that ends in that number, unless a test is called so.
std::string expand_number(const std::string& pattern, const std::vector<TestCase>& tests);

// With the selected tests, and no entrants.
std::vector<workflow::Assignment> select_tests(const Workspace& workspace, const TestFilter& filter = {});

// With the commands that judge it again and shrink its failure.
workflow::Entrant entrant_for(const Solution& solution, const Problem& problem, const Subject& subject);

// The FILEs that belong to this problem, or without FILEs the listed solutions.
std::vector<workflow::Entrant> entrants_for(const Problem& problem, const Workspace& workspace,
                                            const Subject& subject);

// Adds nothing for an empty value.
void add_option(Strings& command, const std::string& flag, const std::string& value);

// The start of a command that judges in the same way: the program, the command's name and the overrides.
Strings same_settings(const Subject& subject, const std::string& command, const Problem& problem);

// How to get from a guess to a spec whose inputs may be saved.
std::string how_to_confirm(const Subject& subject, const Problem& problem);

// How to name a solution in a later command. No parser takes it for an option.
std::string as_argument(const Program& program, const Problem& problem);

}  // namespace grader::cli
