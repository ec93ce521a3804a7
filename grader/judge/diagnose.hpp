// Runs a C or C++ solution once more under sanitizers and the library's debug checks.
#pragma once

#include "build/debugging.hpp"
#include "judge/check.hpp"

namespace grader::judge {

using build::Checks;

bool can_be_sanitized(Worker& worker, const Program& program);

// Null if the program is not C or C++, or this machine cannot build with sanitizers.
const Executable* build_sanitized(Worker& worker, const Program& program, Checks checks = Checks::thorough);

// The first FILE:LINE in the text that is in one of the program's own files.
Place first_own_place(const std::string& text, const Executable& built);
std::string source_line_at(const Place& place);

// What the sanitizers say in a program's standard error, if anything.
std::optional<Diagnosis> read_diagnosis(const std::string& report, const Executable& built);

// What the sanitizers report on this test, if anything. Given what the ordinary build printed, it also
// finds an unset variable that changes the output.
std::optional<Diagnosis> diagnose(Worker& worker, const Rules& rules, const Program& program,
                                  const Case& test, Checks checks = Checks::thorough,
                                  const Data* usual_output = nullptr);

// Adds the diagnosis, or for a busy TLE the hot lines, to the result's evidence.
void explain_failure(Worker& worker, const Rules& rules, const Program& program, const Case& test,
                     TestResult& result, const Data* output = nullptr);

// A TLE that waited, and did not work.
bool was_idle(const TestResult& result, const Rules& rules);

}  // namespace grader::judge
