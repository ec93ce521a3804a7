// Writes a package as a folder or a zip file, without harming what the grader did not put there.
#pragma once

#include "export/export.hpp"

namespace grader::exporting {

bool is_archive_name(const Path& path);

// An earlier export that nobody has changed is replaced; `cache` remembers those. If anything else is in the
// way, nothing is written and that is the error.
Diagnostics write_package(const Files& files, const Path& destination, const Path& cache);

}  // namespace grader::exporting
