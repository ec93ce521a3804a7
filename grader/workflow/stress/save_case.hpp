// What it takes for an input to become a test, and where it then belongs.
#pragma once

#include "search/programs.hpp"

namespace grader::workflow {

// In the cache, for the replay command. Returns the path.
Path keep_input(store::Cache& cache, const Data& input);
// Where that puts the one whose file has this name, without its extension.
Path kept_input(const Path& cache_root, const std::string& name);

struct NewTest {
    std::string stem;  // of its name
    Data input;
    std::optional<Data> answer;
};

// With `prefix` in its name, and the reference's answer if the task has answers. Nothing after adding to
// `errors`.
std::optional<NewTest> answered_test(judge::Worker& worker, const search::Programs& programs,
                                     const Data& input, const std::string& prefix, Diagnostics& errors);

// The subtasks that a new test with this input belongs in.
Indexes fitting_subtasks(judge::Worker& worker, const Problem& problem, const Data& input);

// Null if there is none.
const TestCase* test_with_input(judge::Worker& worker, const Problem& problem, const Data& input,
                                Diagnostics& errors);

}  // namespace grader::workflow
