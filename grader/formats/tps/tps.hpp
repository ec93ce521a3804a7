// The steps of reading a task in the layout of the IOI's Task Preparation System.
#pragma once

#include "formats/cms/reader.hpp"

namespace grader::formats::tps {

using cms::Reader;

// In the C++ standard that its folder's Makefile states.
Program as_tool(Program program);

// The -std= flag that this script or Makefile gives; empty if it gives none.
Strings standard_in(const Path& file);

// subtasks.json and gen/data.
void read_tests(Reader& reader);

// solutions.json.
void read_solutions(Reader& reader);

}  // namespace grader::formats::tps
