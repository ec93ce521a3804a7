// Where a case that a search found is kept.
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

// The subtasks that a new test with this input belongs in.
Indexes fitting_subtasks(judge::Worker& worker, const Problem& problem, const Data& input);

struct AddedTest {
    std::string file;
    Strings subtasks;
};

// Among the problem's tests, for good, with `stem` in its name. Nothing if `enrol` fails.
std::optional<AddedTest> write_test(judge::Worker& worker, const Problem& problem, const Data& input,
                                    const std::optional<Data>& answer, const std::string& stem,
                                    const EnrolTest& enrol);

// Null if there is none.
const TestCase* test_with_input(judge::Worker& worker, const Problem& problem, const Data& input,
                                Diagnostics& errors);

std::string describe_added(const AddedTest& added, const Problem& problem);

// With the reference's answer, and `prefix` in its name. Nothing after adding to `errors`.
std::optional<AddedTest> add_test(judge::Worker& worker, const StressPrograms& programs, const Data& input,
                                  const std::string& prefix, const EnrolTest& enrol, Diagnostics& errors);

// The same, unless it is a test already. Returns a sentence on what was done.
std::string save_case(Pool& pool, const StressPrograms& programs, const Data& input, const EnrolTest& enrol,
                      Diagnostics& errors);

}  // namespace grader::workflow
