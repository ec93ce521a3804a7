// Finds which of an input's several datasets a solution fails on.
#pragma once

#include "judge/check.hpp"
#include "spec/spec.hpp"

namespace grader::workflow {

// The input is cut by the first of the specs that it is valid by, or else by a guess. The solution then runs
// on ever fewer datasets, so an answer may have any number of lines. Nothing unless those runs agree.
std::optional<Dataset> find_failed_dataset(judge::Worker& worker, const Rules& rules,
                                           const build::Executable& solution, const judge::Case& test,
                                           const TestResult& failure, const std::vector<spec::Spec>& specs);

}  // namespace grader::workflow
