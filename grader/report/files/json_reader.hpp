#pragma once

#include <optional>

#include "base/files.hpp"
#include "model/report.hpp"

namespace grader::report {

// Reads what render_json wrote for a run. Nothing after noting why the file is not such a report.
std::optional<Report> read_report(const Path& file, Diagnostics& errors);

}  // namespace grader::report
