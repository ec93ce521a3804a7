// What a file's name says about the test that it belongs to.
#pragma once

#include <optional>

#include "base/files.hpp"

namespace grader::formats {

enum class Naming : std::uint8_t {
    extensions,  // NAME.in with NAME.out or NAME.ans
    any,         // also as judges and editors name them; docs/folders.md has the list
};

struct TestFile {
    std::string test;
    bool is_input = false;
    bool is_doubtful = false;  // other files are named so too, so it is an answer only beside an input
};

// For a path within a folder of tests. Nothing if it is no part of a test.
std::optional<TestFile> classify_test_file(Path relative, Naming naming);

// "a1" gives "a".
std::string_view without_last_number(std::string_view text);

}  // namespace grader::formats
