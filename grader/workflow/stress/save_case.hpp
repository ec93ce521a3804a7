// Where a case that stress found is kept.
#pragma once

#include "workflow/stress/trial.hpp"

namespace grader::workflow {

// In the cache, for the replay command. Returns the path.
Path keep_input(const Path& cache, const Data& input);

// Picks a name containing `stem` that puts a new test in these subtasks of a config.json, and makes it so.
// Nothing after noting why it cannot.
using NameTest = std::function<std::optional<std::string>(const std::string& stem, const Indexes& subtasks)>;

// Among the problem's tests, for good. Returns a sentence on what was done, or adds to `errors`.
std::string save_case(Pool& pool, const StressPrograms& programs, const Data& input,
                      const NameTest& name_test, Diagnostics& errors);

}  // namespace grader::workflow
