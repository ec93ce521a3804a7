// grader run --watch.
#pragma once

#include <functional>

#include "cli/output.hpp"
#include "model/report.hpp"

namespace grader::cli {

// The test that fails, if the report is of one solution. With several, one's failure says nothing of another.
std::optional<std::string> sole_failure(const Report& report);

// Judges, and again after every change, until interrupted. `run_once` judges and shows the result. Given the
// name of a test it judges only that, and keeps quiet about success.
[[noreturn]] void watch(const Subject& subject, const Output& output,
                        const std::function<Report(const std::string& only_test)>& run_once);

}  // namespace grader::cli
