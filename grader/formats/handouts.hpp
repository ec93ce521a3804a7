// What a package has for contestants. Editorials lie beside statements, so no folder is taken whole on trust.
#pragma once

#include "model/problem.hpp"

namespace grader::formats {

// Of what a statement names. One of task-maker may read its constraints from the secret list of tests.
enum class Parts { all, pictures };

// Those of the files that are the package's own, the main one first, with the parts that they name.
void hand_out_statements(Problem& problem, const std::vector<Path>& files, Parts wanted = Parts::all);

void hand_out_attachments(Problem& problem, const std::vector<Path>& files);

// Also marks the tests under data/sample.
void read_kattis_handouts(Problem& problem);

}  // namespace grader::formats
