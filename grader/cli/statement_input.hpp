// What `add --statement` and `new --statement` share.
#pragma once

#include "workspace/from_statement.hpp"

namespace grader::cli {

// From the file, or for "-" from standard input.
workspace::StatementText load_statement(const std::string& file);

// A few lines on what was read, and what was not. The spec is shown only if it has a file.
std::string describe_reading(const statement::Reading& reading, const std::string& spec_file);

// To its end, or on a terminal to Ctrl-D.
std::string read_typed(int fd, const std::string& what, Bytes max_size);

}  // namespace grader::cli
