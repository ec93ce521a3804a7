// What a failed test looks like on a terminal.
#pragma once

#include "model/report.hpp"
#include "report/screen.hpp"

namespace grader::report {

enum class Extent : std::uint8_t { brief, whole };

// Where the dataset that failed is known, that stands in for the start of a long input.
std::string render_input(const Evidence& evidence, const Screen& screen, Extent extent = Extent::brief);

// Expected and found, side by side where they fit, or else the output; then the dialogue, standard error, and
// what sanitizers found or where the time went.
std::string render_findings(const Evidence& evidence, const Screen& screen, Extent extent = Extent::brief);

// With `can_remember`, the flags keep the checker for later commands too.
std::string render_suggestion(const Suggestion& suggestion, const Screen& screen, bool can_remember);

// What the compiler said about a program. Empty if it said nothing.
std::string render_compilation(const std::string& name, const std::string& error, const std::string& warnings,
                               const Screen& screen);

}  // namespace grader::report
