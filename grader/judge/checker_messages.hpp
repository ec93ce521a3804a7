// What a checker's or interactor's standard error says. It may hold a log before the verdict, and may quote
// the output that is being judged, which its author chose.
#pragma once

#include <optional>

#include "base/data.hpp"

namespace grader::judge {

// Whether the program could not start, or died of an error that it did not catch. Many runtimes then exit
// with a status that is also a verdict. A death that comes with a status of acceptance is one of another
// thread.
bool shows_crash(const std::string& errors, bool status_accepts, const Data& output);

struct TestlibScore {
    std::string number;
    bool is_percent = false;  // or points
};

// Nothing if the status alone gives the verdict.
std::optional<TestlibScore> read_testlib_score(const std::string& errors, int status, const Data& output);

// From testlib's last message on, if the log before it would crowd that out of `room` bytes.
std::string_view without_long_log(std::string_view errors, std::size_t room);

}  // namespace grader::judge
