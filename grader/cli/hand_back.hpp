// What a judged class gets back: the marks, the pages and the sources.
#pragma once

#include "cli/classroom.hpp"
#include "cli/output.hpp"

namespace grader::cli {

// Publishes a class's report, keeping the marks and pages of all who get no mark in it. `files` go with it.
void hand_back(Report& report, const ClassOptions& options, const std::string& encoding, const Output& output,
               UserFiles files = {});

}  // namespace grader::cli
