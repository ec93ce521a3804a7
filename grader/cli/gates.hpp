// --baseline and --min-score, and the exit status that a report earns.
#pragma once

#include "cli/options.hpp"
#include "model/report.hpp"

namespace grader::cli {

class Gates {
public:
    // Reads the baseline at once: the new report may be about to replace it.
    explicit Gates(const ReportOptions& options);

    void apply(Report& report) const;

private:
    std::optional<Points> min_score_;
    std::optional<Report> baseline_;
};

// `must_judge_all` if a skipped solution is a failure, as one that the user named is.
Status status_of(const Report& report, bool must_judge_all);

}  // namespace grader::cli
