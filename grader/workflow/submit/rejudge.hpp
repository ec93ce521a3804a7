// Judges recorded submissions again, from the files that the history holds.
#pragma once

#include "model/problem.hpp"
#include "model/progress.hpp"
#include "model/report.hpp"
#include "model/submission.hpp"
#include "search/pool.hpp"

namespace grader::workflow {

using search::Pool;

struct Rejudged {
    std::string problem;
    std::string submission;  // its id and name
    std::string change;      // "WA 30 -> AC 100"
};

struct Rejudgement {
    Report report;
    std::vector<Rejudged> submissions;
};

// `statuses` has one entry for each problem of the workspace. The new results are recorded.
Rejudgement rejudge(Pool& pool, const Workspace& workspace, std::vector<ProblemStatus> statuses,
                    Progress& progress);

}  // namespace grader::workflow
