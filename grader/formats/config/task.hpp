// The keys of config.json that say how a solution is built, run and checked.
#pragma once

#include "formats/config/named_files.hpp"

namespace grader::formats {

void read_task(NodeReader& reader, const Node& problem, NamedFiles& files, Rules& rules);

}  // namespace grader::formats
