// One problem while it is being verified, and the checks that are made of it.
#pragma once

#include "model/verify_report.hpp"
#include "workflow/run/run.hpp"

namespace grader::workflow {

class Audit {
public:
    using Level = Finding::Level;
    using Findings = std::vector<Finding>;

    Pool& pool;
    Progress& progress;
    const Assignment& assignment;
    const Problem& problem;
    const Prepared& prepared;
    Indexes tests;  // those that could be prepared
    Findings findings;

    const store::Content& input(std::size_t test) const { return prepared.tests[test]->input.content; }
    const store::Content& answer(std::size_t test) const { return prepared.tests[test]->answer.content; }

    // Runs `check` for each index in parallel, and keeps what it finds in the order of the indexes.
    void for_each(const std::string& stage, const Indexes& indexes,
                  const std::function<void(judge::Worker&, std::size_t, Findings&)>& check);

    // Drops repeats among the findings from an index on.
    void keep_first_of_each(std::size_t from, std::string (*group_of)(const Finding&));
};

// In audit_tests.cpp.
void check_hand_written_answers(Audit& audit);
void check_encodings(Audit& audit);
void check_duplicates(Audit& audit);
void check_unused_files(Audit& audit);
void check_determinism(Audit& audit);

// In audit_subtasks.cpp.
void check_bounds(Audit& audit);
void check_membership(Audit& audit);

// In audit_solutions.cpp.
void check_expectations(Audit& audit, const ProblemReport& judged);
void check_sanitizers(Audit& audit);
void check_checker(Audit& audit);
void check_margins(Audit& audit, const ProblemReport& judged);

}  // namespace grader::workflow
