// What a failed test looks like on a terminal.
#pragma once

#include "model/report.hpp"
#include "report/screen.hpp"

namespace grader::report {

std::string render_input(const Evidence& evidence, const Screen& screen);

enum class Extent : std::uint8_t { brief, whole };

// Expected and found, side by side where they fit, or else the output; then the dialogue, standard error, and
// what sanitizers found.
std::string render_findings(const Evidence& evidence, const Screen& screen, Extent extent = Extent::brief);

// What the compiler said about a program. Empty if it said nothing.
std::string render_compilation(const std::string& name, const std::string& error, const std::string& warnings,
                               const Screen& screen);

}  // namespace grader::report
