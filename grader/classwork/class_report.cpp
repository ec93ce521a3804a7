#include "classwork/class_report.hpp"

#include <fmt/format.h>

#include "base/printable.hpp"
#include "classwork/stub_secrets.hpp"
#include "model/standings.hpp"

namespace grader::classwork {
namespace {

// Temporary folders mean nothing to the reader.
Substitutions unpacked_names(const Student& student) {
    Substitutions names;
    for (const HandIn& work : student.hand_ins) {
        for (const auto& [root, name] : work.unpacked) {
            names.emplace_back(display_path(root) + "/", fmt::format("{}/{}", student.label, name));
            names.emplace_back(display_path(root) + "\n", student.label + "\n");
        }
    }
    return names;
}

// Rewrites each text that a compiler or the student's program had a say in.
void rewrite_messages(SolutionResult& result, const auto& rewrite) {
    for (std::string* text : {&result.compile_error, &result.warnings}) *text = rewrite(*text);
    for (TestResult& test : result.tests) {
        // A WA's message quotes the answer, which is the test's to show or hide.
        if (test.verdict != Verdict::WA) test.message = rewrite(test.message);
        if (!test.evidence) continue;
        const auto evidence = std::make_shared<Evidence>(*test.evidence);
        evidence->error_output = rewrite(evidence->error_output);
        if (evidence->diagnosis) evidence->diagnosis->place.file = rewrite(evidence->diagnosis->place.file);
        test.evidence = evidence;
    }
}

void name_unpacked_files(SolutionResult& result, const Student& student) {
    const Substitutions names = unpacked_names(student);
    if (names.empty()) return;
    result.file = substitute(result.file, names);
    rewrite_messages(result, [&](const std::string& text) {
        std::string renamed = substitute(text + "\n", names);
        renamed.pop_back();
        return renamed;
    });
}

void hide_stubs(SolutionResult& result, const HandedIn& handed, const Problem& problem) {
    if (handed.program.extra_sources.empty() && handed.program.overlay.empty()) return;
    const StubSecrets secrets(handed, problem);
    rewrite_messages(result, [&](const std::string& text) { return secrets.removed_from(text); });
}

void describe_students(ProblemReport& report, const Problem& problem, const ClassWork& work) {
    const std::vector<TestCase>& tests = problem.rules.tests;
    report.hidden_tests =
        indexes_where(tests.size(), [&](std::size_t test) { return tests[test].is_hidden; });
    for (std::size_t i = 0; i < report.results.size(); ++i) {
        const HandedIn& handed = work.by_problem.at(problem.name)[i];
        SolutionResult& result = report.results[i];
        result.student_id = work.students[i].id;
        result.is_late = handed.is_late;
        result.assumed = handed.assumed;
        if (handed.program.file.empty()) result.file.clear();
        result.absence = handed.absence;
        name_unpacked_files(result, work.students[i]);
        if (!report.hidden_tests.empty()) hide_stubs(result, handed, problem);
    }
}

void note_scale(Report& report) {
    const std::vector<Standing> standings = rank_students(report);
    if (!report.roster || !report.roster->grade_column || standings.empty()) return;
    report.notes.push_back(fmt::format("in the roster's column {}, {} points count as {}",
                                       in_quotes(report.roster->titles[*report.roster->grade_column]),
                                       format_points(standings.front().max_score),
                                       format_points(standings.front().max_mark)));
}

}  // namespace

void describe_class(Report& report, const ClassWork& work, const Workspace& workspace) {
    for (ProblemReport& judged : report.problems) {
        if (const Problem* problem = find_by(workspace.problems, &Problem::name, judged.name))
            describe_students(judged, *problem, work);
    }
    for (const Student& student : work.students) {
        const Substitutions names = unpacked_names(student);
        for (std::string& note : report.notes) note = substitute(note, names);
    }
    append(report.notes, work.notes);
    report.roster = work.roster;
    if (report.errors.empty()) note_scale(report);
    for (const Student& student : work.students) {
        if (!student.withheld_mark.empty())
            report.withheld_marks[{student.name, student.id}] = student.withheld_mark;
    }
}

}  // namespace grader::classwork
