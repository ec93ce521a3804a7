// Splits one run among machines, and joins the parts again.
#pragma once

#include "model/report.hpp"
#include "workflow/assignment.hpp"

namespace grader::workflow {

// Leaves only this shard's work. Many solutions are dealt out whole, so that each is compiled once; otherwise
// the tests are dealt out.
void keep_shard(std::vector<Assignment>& assignments, const Shard& shard);

// A shard sees only some tests, so it may call a result unexpected only where that is certain.
void withhold_uncertain_misses(Report& report);

struct Part {
    std::string file;
    Report report;
};

// Notes a part that is missing, repeated or from another run in the result's errors.
Report merge(const std::vector<Part>& parts);

}  // namespace grader::workflow
