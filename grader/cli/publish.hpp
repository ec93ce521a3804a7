#pragma once

#include "cli/classroom.hpp"
#include "cli/output.hpp"

namespace grader::cli {

// Shows the report, and writes it in every format that the options or the environment ask for, together with
// `files`.
void publish(const Report& report, const Output& output, UserFiles files = {});

// Publishes a class's report, keeping the marks and pages of all who get no mark in it. `files` go with it.
void hand_back(Report& report, const ClassOptions& options, const std::string& encoding, const Output& output,
               UserFiles files = {});

}  // namespace grader::cli
