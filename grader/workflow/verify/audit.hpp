// One problem while it is being verified, and the checks that are made of it.
#pragma once

#include <set>

#include "model/verify_report.hpp"
#include "workflow/run/run.hpp"

namespace grader::workflow {

using judge::Worker;
using Level = Finding::Level;

class Findings {
public:
    // Of findings with the same `repeat_key`, only the first is kept.
    void add(const Finding& finding, const std::string& repeat_key = "");
    void add_all(const Findings& later);

    void error(const char* kind, Diagnostic what, std::string advice, const std::string& repeat_key = "") {
        add({Level::error, kind, std::move(what), std::move(advice)}, repeat_key);
    }
    void warn(const char* kind, Diagnostic what, std::string advice, const std::string& repeat_key = "") {
        add({Level::warning, kind, std::move(what), std::move(advice)}, repeat_key);
    }
    void note(const char* kind, Diagnostic what, std::string advice = "",
              const std::string& repeat_key = "") {
        add({Level::note, kind, std::move(what), std::move(advice)}, repeat_key);
    }

    std::vector<Finding> all;

private:
    Strings repeat_keys_;  // of each in `all`
};

class Audit {
public:
    Pool& pool;
    Progress& progress;
    const Assignment& assignment;
    const Problem& problem;
    const Prepared& prepared;
    Indexes tests;  // those that could be prepared
    Findings findings;

    const Languages& languages() const { return pool.worker().context.builder.languages(); }
    const store::Content& input(std::size_t test) const { return prepared.tests[test]->input.content; }
    const store::Content& answer(std::size_t test) const { return prepared.tests[test]->answer.content; }

    judge::Case case_of(std::size_t test) const {
        return {problem.rules.tests[test], input(test).data, answer(test).data};
    }

    // The inputs of its tests, and of the subtasks that it requires.
    std::set<Digest> inputs_deciding(const Subtask& subtask) const;

    // Runs `check` for each index in parallel, and keeps what it finds in the order of the indexes.
    void for_each(const std::string& stage, const Indexes& indexes,
                  const std::function<void(Worker&, std::size_t, Findings&)>& check);
};

// In audit_design.cpp.
void check_basics(Audit& audit);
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

// In audit_programs.cpp.
void run_program_tests(Audit& audit);

// In audit_statement.cpp.
void check_statements(Audit& audit);

// In audit_time.cpp. A run is stopped at the limit, so how slow it really is takes another under a longer
// one.
ProblemReport judge_under_longer_limit(Audit& audit, const ProblemReport& judged);
void check_margins(Audit& audit, const ProblemReport& judged, const ProblemReport& relaxed);
void check_wrong_after_timeout(Audit& audit, const ProblemReport& judged, const ProblemReport& relaxed);

}  // namespace grader::workflow
