// Where a case that stress found is kept.
#pragma once

#include "workflow/stress/programs.hpp"

namespace grader::workflow {

// In the cache, for the replay command. Returns the path.
Path keep_input(const Path& cache, const Data& input);

// Picks a name containing `stem` that puts a new test in these subtasks of a config.json, calls `write` with
// it, and then makes it so. False after noting why it cannot.
using WriteTest = std::function<void(const std::string& name)>;
using EnrolTest =
    std::function<bool(const std::string& stem, const Indexes& subtasks, const WriteTest& write)>;

// Among the problem's tests, for good. Returns a sentence on what was done, or adds to `errors`.
std::string save_case(Pool& pool, const StressPrograms& programs, const Data& input, const EnrolTest& enrol,
                      Diagnostics& errors);

}  // namespace grader::workflow
