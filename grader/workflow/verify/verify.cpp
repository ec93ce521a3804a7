#include "workflow/verify/verify.hpp"

#include <chrono>
#include <thread>

#include "workflow/verify/audit.hpp"

namespace grader::workflow {
namespace {

// Moves the errors of preparation into findings, and leaves out the tests that they concern.
void set_aside_broken_tests(Assignment& assignment, Prepared& prepared, Audit& audit, VerifyReport& report) {
    for (const Diagnostic& error : std::exchange(prepared.errors, {})) {
        const bool is_invalid = contains(prepared.invalid_inputs, error);
        report.broken = report.broken || !is_invalid;
        audit.findings.error(is_invalid ? "invalid-input" : "broken-program", error,
                             is_invalid ? "Mend the test, or move it to a subtask whose constraints it meets."
                                        : "Nothing that depends on this could be checked. Mend it first.");
    }
    for (std::size_t test = 0; test < prepared.tests.size(); ++test) {
        assignment.selected_tests[test] = prepared.tests[test].has_value();
        if (prepared.tests[test]) audit.tests.push_back(test);
    }
}

// A waived finding stays in sight, as a note.
void apply_waivers(Audit& audit) {
    for (const Waiver& waiver : audit.problem.authoring.waivers) {
        bool is_used = false;
        for (Finding& finding : audit.findings.all) {
            if (finding.kind != waiver.kind || !contains_text(finding.what.message, waiver.about)) continue;
            finding.level = Level::note;
            finding.advice = "Waived: " + waiver.reason;
            is_used = true;
        }
        if (!is_used)
            audit.findings.note("unused-waiver",
                                {waiver.place, "no finding fits the waiver of " + waiver.kind},
                                R"(Remove it, or mend its "kind" or "about".)");
    }
}

}  // namespace

std::set<Digest> Audit::inputs_deciding(const Subtask& subtask) const {
    std::set<Digest> inputs;
    const auto add = [&](const Subtask& holder) {
        for (const std::size_t test : holder.tests) {
            if (prepared.tests[test]) inputs.insert(input(test).digest);
        }
    };
    add(subtask);
    for (const std::size_t required : subtask.required) add(problem.rules.subtasks[required]);
    return inputs;
}

void Audit::for_each(const std::string& stage, const Indexes& indexes,
                     const std::function<void(judge::Worker&, std::size_t, Findings&)>& check) {
    std::vector<Findings> found(indexes.size());
    progress.begin(stage + " (" + problem.name + ")", indexes.size());
    pool.for_each(indexes.size(), [&](judge::Worker& worker, std::size_t at) {
        check(worker, indexes[at], found[at]);
        progress.step_done();
    });
    progress.end();
    for (const Findings& some : found) findings.add_all(some);
}

void Findings::add(const Finding& finding, const std::string& repeat_key) {
    if (!repeat_key.empty() && contains(repeat_keys_, repeat_key)) return;
    all.push_back(finding);
    repeat_keys_.push_back(repeat_key);
}

void Findings::add_all(const Findings& later) {
    for (std::size_t i = 0; i < later.all.size(); ++i) add(later.all[i], later.repeat_keys_[i]);
}

VerifyReport verify(Pool& pool, std::vector<Assignment> assignments, const RunPolicy& policy,
                    Progress& progress) {
    VerifyReport report;
    std::vector<Prepared> prepared = prepare(pool, assignments, progress);
    const auto generated_at = std::chrono::steady_clock::now();
    std::deque<Audit> audits;
    for (std::size_t i = 0; i < assignments.size(); ++i) {
        audits.push_back({pool, progress, assignments[i], assignments[i].problem, prepared[i]});
        set_aside_broken_tests(assignments[i], prepared[i], audits.back(), report);
    }
    const Report judged = judge_all(pool, assignments, prepared, policy, progress);
    report.broken = report.broken || judged.has_judge_error();

    for (std::size_t i = 0; i < audits.size(); ++i) {
        Audit& audit = audits[i];
        check_hand_written_answers(audit);
        check_checker(audit);
        check_checker_reads_all(audit);
        run_program_tests(audit);
        check_expectations(audit, judged.problems[i]);
        check_sanitizers(audit);
        const ProblemReport relaxed = judge_under_longer_limit(audit, judged.problems[i]);
        check_margins(audit, judged.problems[i], relaxed);
        check_wrong_after_timeout(audit, judged.problems[i], relaxed);
        check_statements(audit);
        check_membership(audit);
        check_later_membership(audit);
        check_bounds(audit);
        check_testlib_bounds(audit);
        check_answers_vary(audit);
        check_subtasks_differ(audit, judged.problems[i]);
        check_basics(audit);
        check_duplicates(audit);
        check_encodings(audit);
        check_unused_files(audit);
        // A generator that is seeded from the clock repeats itself within a second.
        const auto& tests = audit.problem.rules.tests;
        if (std::ranges::any_of(tests, [](const TestCase& test) { return test.generator.has_value(); })) {
            std::this_thread::sleep_until(generated_at + std::chrono::milliseconds(1050));
            check_determinism(audit);
        }
        for (const Diagnostic& warning : audit.problem.origin.warnings)
            audit.findings.warn("passed-over", warning, "Mend it if it was meant to count, or remove it.");
        for (const std::string& note : audit.problem.origin.notes)
            audit.findings.note("not-checked", {audit.problem.origin.defined_at, note});
        apply_waivers(audit);
        for (Finding& finding : audit.findings.all) finding.problem = audit.problem.name;
        append(report.findings, audit.findings.all);
        report.problems.push_back(audit.problem.name);
    }
    std::ranges::stable_sort(report.findings, {}, &Finding::level);
    return report;
}

}  // namespace grader::workflow
