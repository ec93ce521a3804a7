// Hand-written tests: files in a folder.
#pragma once

#include "model/problem.hpp"

namespace grader::formats {

enum class Naming : std::uint8_t {
    extensions,  // NAME.in with NAME.out or NAME.ans
    any,         // also in/ and out/ folders, inputN.txt and outputN.txt, 01 and 01.a
};

// At any depth. A test in a subfolder is called SUBFOLDER/NAME. `notes` gets what may be tests but
// is passed over.
std::vector<TestCase> find_tests(const Path& folder, Naming naming, Diagnostics& errors,
                                 Strings* notes = nullptr);

void sort_tests(std::vector<TestCase>& tests);

// One subtask of 100 points.
Subtask subtask_of_all(std::size_t test_count);

// One subtask for each subfolder. They share 100 points equally, but samples get none.
std::vector<Subtask> subtasks_by_folder(const std::vector<TestCase>& tests);

}  // namespace grader::formats
