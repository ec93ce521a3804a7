// One statement of a problem while it is being compared with the rest.
#pragma once

#include "statement/statement.hpp"
#include "workflow/verify/audit.hpp"

namespace grader::workflow {

struct Stated {
    Audit& audit;
    Place place;
    statement::Reading reading;

    // `claim` completes "the statement", and `fact` is what the problem has instead.
    void disagrees(const std::string& claim, const std::string& fact, const std::string& detail = "") {
        audit.findings.warn("statement-mismatch", {place, "the statement " + claim + ", but " + fact, detail},
                            "Mend one of them. If the statement was misread, waive this.");
    }
};

// In audit_stated_bounds.cpp.
void check_stated_bounds(Stated& stated);

}  // namespace grader::workflow
