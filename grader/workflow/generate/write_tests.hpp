// Prepared tests as files in a folder of the user's.
#pragma once

#include "base/user_files.hpp"
#include "workflow/prepare.hpp"

namespace grader::workflow {

// Returns sentences on what is written, and on the files of other tests, such as renamed ones, that are
// there.
Strings put_tests(const Problem& problem, const Prepared& prepared, const Path& folder, UserFiles& files);

}  // namespace grader::workflow
