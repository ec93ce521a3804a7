// Packages of tools that the grader does not read. Their stored tests are often only the samples, and their
// checker and limits would be lost, so none may pass for a folder of tests.
#pragma once

#include <optional>
#include <vector>

#include "base/files.hpp"

namespace grader::formats {

// The refusal, if the folder is such a package or lies within one.
std::optional<Diagnostic> foreign_package_around(const Path& folder);

// False, after noting why, if `files` cannot be taken for the plain tests of `folder`: it is part of such a
// package, or holds a package of any kind.
bool are_plain_tests(const Path& folder, const std::vector<Path>& files, Diagnostics& errors);

}  // namespace grader::formats
