#pragma once

#include <optional>
#include <string>

#include "base/files.hpp"
#include "model/growth_report.hpp"
#include "model/harden_report.hpp"
#include "model/report.hpp"
#include "model/stress_report.hpp"
#include "model/submission.hpp"
#include "model/verify_report.hpp"

namespace grader::report {

// As docs/reports.md describes it.
std::string render_json(const Report& report);
std::string render_json(const StressReport& report);
std::string render_json(const VerifyReport& report);
std::string render_json(const GrowthReport& report);
std::string render_json(const std::vector<ProblemStatus>& problems);

std::string render_json(const HardenReport& report);

// Reads what render_json wrote for a run. Nothing after noting why the file is not such a report.
std::optional<Report> read_report(const Path& file, Diagnostics& errors);

}  // namespace grader::report
