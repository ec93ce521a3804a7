// One problem while it is being verified, and the checks that are made of it.
#pragma once

#include <set>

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

    // Those of its tests, and of the subtasks that it requires.
    std::set<Digest> inputs_deciding(const Subtask& subtask) const;

    // Runs `check` for each index in parallel, and keeps what it finds in the order of the indexes.
    void for_each(const std::string& stage, const Indexes& indexes,
                  const std::function<void(judge::Worker&, std::size_t, Findings&)>& check);

    // Drops repeats among the findings from an index on.
    void keep_first_of_each(std::size_t from, std::string (*group_of)(const Finding&));
};

Indexes all_indexes(std::size_t count);

// In audit_design.cpp.
void check_makeup(Audit& audit);
void check_answers_vary(Audit& audit);
void check_subtasks_differ(Audit& audit, const ProblemReport& judged);

// In audit_tests.cpp.
void check_hand_written_answers(Audit& audit);
void check_encodings(Audit& audit);
void check_duplicates(Audit& audit);
void check_unused_files(Audit& audit);
void check_determinism(Audit& audit);

// In audit_subtasks.cpp.
void check_bounds(Audit& audit);
void check_testlib_bounds(Audit& audit);
void check_membership(Audit& audit);
void check_later_membership(Audit& audit);

// In audit_solutions.cpp.
void check_expectations(Audit& audit, const ProblemReport& judged);
void check_sanitizers(Audit& audit);

// In audit_checker.cpp.
void check_checker(Audit& audit);
void check_checker_reads_all(Audit& audit);

// In audit_time.cpp. A run is stopped at the limit, so how slow it really is takes another under a longer
// one.
ProblemReport judge_under_longer_limit(Audit& audit, const ProblemReport& judged);
void check_margins(Audit& audit, const ProblemReport& judged, const ProblemReport& relaxed);
void check_behind_timeouts(Audit& audit, const ProblemReport& judged, const ProblemReport& relaxed);

}  // namespace grader::workflow
