// Workflow commands: the lines of a job's log that the runner of GitHub Actions obeys.
#pragma once

#include <string>
#include <string_view>

#include "model/report.hpp"

namespace grader::report {

enum class AnnotationLevel : std::uint8_t { notice, warning, error };

// What a run is blamed for: errors, missed expectations and lost points.
Diagnostics faults_of(const Report& report);

// One line. The file is given from the repository's root.
std::string render_annotation(const Diagnostic& diagnostic, AnnotationLevel level);

// Escapes one character of whatever the runner would take for a command. JSON keeps its meaning.
std::string defuse_commands(std::string_view text);

}  // namespace grader::report
