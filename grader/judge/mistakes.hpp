// Names the familiar mistakes that a failed run shows signs of.
#pragma once

#include "judge/solution_run.hpp"

namespace grader::judge {

// The message, with a line for each.
std::string with_familiar_mistakes(std::string message, const Run& run, const Executable& solution);

// A Python program's standard error, with the remedy if it lacks a module only because of how it is run.
std::string with_import_advice(const std::string& errors);

// Why a wrong output may be right under another checker, if there is a familiar reason.
std::optional<Suggestion> suggest_checker(const Data& answer, const Data& output, const Executable& solution);

// Whether the language's smallest program gets this TLE, MLE or RE too. If so, the message says what to do.
void blame_runtime(Worker& worker, const Rules& rules, const Program& program, const Case& test,
                   TestResult& result);

}  // namespace grader::judge
