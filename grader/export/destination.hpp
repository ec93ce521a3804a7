// A package as a folder or a zip file.
#pragma once

#include "base/user_files.hpp"
#include "export/export.hpp"

namespace grader::exporting {

bool is_archive_name(const Path& path);

Data zip_of(const Files& files, const Path& scratch_file);

// It takes the place of an earlier export. A zip is made in the empty folder `scratch`.
void put_package(const Files& files, const Path& destination, const Path& scratch, UserFiles& written);

}  // namespace grader::exporting
