// The files that a statement gives: for a source in a contest's folder, or for a problem in a workspace.
#pragma once

#include "statement/statement.hpp"
#include "workspace/new_problem.hpp"
#include "workspace/receive.hpp"

namespace grader::workspace {

// As it was saved or pasted.
struct StatementText {
    std::string file;  // for messages, and for its extension
    std::string bytes;
};

// `tests` are files of further legal inputs.
statement::Reading read_statement(const StatementText& text, const std::vector<Path>& tests,
                                  const std::string& encoding);

// Writes test/NAME/ and NAME.spec, all or nothing, and the source if it is missing. It replaces only what it
// wrote itself.
Received add_statement(const Path& source, const StatementText& text, statement::Reading& reading);

NewProblem problem_from_statement(const std::string& name, const Path& root, const StatementText& text,
                                  statement::Reading& reading);

}  // namespace grader::workspace
