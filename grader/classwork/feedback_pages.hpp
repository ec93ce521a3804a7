// Which file is each student's page, and who gets a new one.
#pragma once

#include "base/user_files.hpp"
#include "model/report.hpp"

namespace grader::classwork {

// A student without a mark keeps an earlier page. Unless the run is of only some students, a note names the
// pages that stay. Returns how many are written.
std::size_t put_feedback_pages(Report& report, const Path& folder, bool is_some_students, UserFiles& files);

}  // namespace grader::classwork
