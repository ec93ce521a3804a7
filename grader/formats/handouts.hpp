// What a package has for contestants. Editorials lie beside statements, so no folder is taken whole on trust.
#pragma once

#include "model/problem.hpp"

namespace grader::formats {

// Those of the files that are the package's own, the main one first, with the pictures and parts that they
// name.
void hand_out_statements(Problem& problem, const std::vector<Path>& files);

void hand_out_attachments(Problem& problem, const std::vector<Path>& files);

// Also marks the tests under data/sample.
void read_kattis_handouts(Problem& problem);

}  // namespace grader::formats
