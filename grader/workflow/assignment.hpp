// What a command is asked to do with one problem.
#pragma once

#include "model/problem.hpp"

namespace grader::workflow {

// A solution as this command is to judge it.
struct Entrant {
    Solution solution;
    bool may_use_cache = true;
    Strings repeat_command;
    Strings shrink_command;
    std::string student;
    std::string absent;  // why there is nothing to judge, if there is not
    bool in_shard = true;
    std::vector<bool> own_tests;  // narrows the selected tests for this one; empty if it does not
};

struct Assignment {
    Problem problem;
    std::vector<Entrant> entrants;
    std::vector<bool> selected_tests;  // one for each test
    Indexes selected_subtasks;         // ascending, with all that they require
};

// Everything, or only the tests that match a pattern and lie in a named subtask. Empty lists do not restrict.
// Names and patterns that fit nothing here are passed over; the caller decides whether that is a mistake.
Assignment select(Problem problem, const Strings& subtask_names, const Strings& test_patterns);

}  // namespace grader::workflow
