// Hand-written tests: files in a folder.
#pragma once

#include "formats/folders/test_names.hpp"
#include "model/problem.hpp"

namespace grader::formats {

// At any depth. A test in a subfolder is called SUBFOLDER/NAME. `notes` gets what may be tests but
// is passed over.
std::vector<TestCase> find_tests(const Path& folder, Naming naming, Diagnostics& errors,
                                 Strings* notes = nullptr);

// Its two steps, for a caller that wants only some of the files.
std::vector<Path> list_test_files(const Path& folder, Naming naming, Diagnostics& errors, Strings* notes);
std::vector<TestCase> pair_tests(const Path& folder, std::vector<Path> files, Naming naming,
                                 Diagnostics& errors);

void sort_tests(std::vector<TestCase>& tests);

// One subtask of 100 points.
Subtask subtask_of_all(std::size_t test_count);

Indexes tests_in_no_subtask(const std::vector<Subtask>& subtasks, std::size_t test_count);

// One subtask for each subfolder. They share 100 points equally, but samples get none.
std::vector<Subtask> subtasks_by_folder(const std::vector<TestCase>& tests);

}  // namespace grader::formats
