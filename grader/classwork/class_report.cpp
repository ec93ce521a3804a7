#include "classwork/class_report.hpp"

#include <fmt/format.h>

#include <map>

#include "base/encoding.hpp"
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
        if (auto& diagnosis = evidence->diagnosis) {
            for (std::string* text : {&diagnosis->cause, &diagnosis->place.file, &diagnosis->source_line})
                *text = rewrite(*text);
        }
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

Indexes hidden_tests_of(const Problem& problem) {
    const std::vector<TestCase>& tests = problem.rules.tests;
    return indexes_where(tests.size(), [&](std::size_t test) { return tests[test].is_hidden; });
}

std::vector<SourceText> sources_to_show(const HandedIn& handed, const std::string& encoding) {
    constexpr std::size_t room_for_program = 100 * kib;
    std::vector<SourceText> shown;
    std::size_t room = room_for_program;
    for (const WorkFile& file : handed.files) {
        if (room == 0 || why_unreadable(file.path, max_source_size)) continue;
        shown.push_back({file.name, clip(decode_text(read_file(file.path), encoding).text, room)});
        room -= std::min(room, shown.back().text.size());
    }
    return shown;
}

void describe_students(ProblemReport& report, const Problem& problem, const ClassWork& work,
                       const std::string& encoding) {
    report.hidden_tests = hidden_tests_of(problem);
    for (std::size_t i = 0; i < report.results.size(); ++i) {
        const HandedIn& handed = work.by_problem.at(problem.name)[i];
        SolutionResult& result = report.results[i];
        result.student_id = work.students[i].id;
        result.is_late = handed.is_late;
        result.late_percent = handed.late_percent;
        result.lateness = handed.lateness;
        result.adjustments = handed.adjustments;
        result.assumed = handed.assumed;
        if (handed.program.file.empty()) result.file.clear();
        result.absence = handed.absence;
        result.sources = sources_to_show(handed, encoding);
        name_unpacked_files(result, work.students[i]);
        if (!report.hidden_tests.empty()) hide_stubs(result, handed, problem);
    }
}

// The strictest checker that would accept every output of a failing program. Empty if there is none.
std::string checker_that_accepts(const SolutionResult& result) {
    const Strings by_strictness{"tokens", "ignore-case", "numbers"};
    Strings needed;
    for (const TestResult& test : result.tests) {
        if (test.verdict == Verdict::AC || test.verdict == Verdict::SKIP) continue;
        if (!test.evidence || test.evidence->accepted_by.empty()) return "";
        add_new(needed, test.evidence->accepted_by);
    }
    const Strings found =
        filtered(by_strictness, [&](const std::string& name) { return contains(needed, name); });
    return found.empty() ? "" : found.back();
}

void note_lenient_checkers(Report& report, const ProblemReport& problem) {
    std::map<std::string, std::size_t> counts;
    bool has_skipped = false;
    std::size_t judged = 0;
    for (const SolutionResult& result : problem.results) {
        judged += result.total.tests_run > 0 ? 1U : 0U;
        const std::string checker = checker_that_accepts(result);
        if (checker.empty()) continue;
        ++counts[checker];
        has_skipped = has_skipped || contains_by(result.tests, &TestResult::verdict, Verdict::SKIP);
    }
    const std::size_t count = total_of(counts, [](const auto& one) { return one.second; });
    if (count < 2) return;
    const auto [checker, cause] =
        counts.contains("numbers")       ? std::pair{"numbers", "the text around their numbers"}
        : counts.contains("ignore-case") ? std::pair{"ignore-case", "letter case or white space"}
                                         : std::pair{"tokens", "white space"};
    report.notes.push_back(fmt::format(R"({}: {} of {} fail only by {}{}; "checker": "{}" would accept that)",
                                       problem.name, count, count_of(judged, "program"), cause,
                                       has_skipped ? " on the tests that ran (--all runs the rest)" : "",
                                       checker));
}

// A regrade may have given back the points that an adjustment was to make up for.
void note_excess(Report& report, const ProblemReport& problem) {
    for (const SolutionResult& result : problem.results) {
        if (!result.adjustments.empty() && adjusted_score(result) > result.total.max_score)
            report.notes.push_back(fmt::format("with the adjustments, {} has {} of {} points for {}",
                                               result.student, format_points(adjusted_score(result)),
                                               format_points(result.total.max_score), problem.name));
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

void hide_from_author(ProblemReport& report, const Problem& problem, const Program& program) {
    report.hidden_tests = hidden_tests_of(problem);
    if (!report.hidden_tests.empty())
        hide_stubs(report.results.front(), {.program = program, .files = {{program.file}}}, problem);
}

void describe_class(Report& report, const ClassWork& work, const Workspace& workspace) {
    for (ProblemReport& judged : report.problems) {
        if (const Problem* problem = find_by(workspace.problems, &Problem::name, judged.name))
            describe_students(judged, *problem, work, workspace.languages.front().encoding);
        if (report.shard) continue;
        note_lenient_checkers(report, judged);
        note_excess(report, judged);
    }
    for (const Student& student : work.students) {
        const Substitutions names = unpacked_names(student);
        for (std::string& note : report.notes) note = substitute(note, names);
    }
    for (const std::string& note : work.notes) add_new(report.notes, note);
    if (!report.shard) report.roster = work.roster;
    if (report.errors.empty()) note_scale(report);
    for (const Student& student : work.students) {
        if (!student.withheld_mark.empty())
            report.withheld_marks[{student.name, student.id}] = student.withheld_mark;
    }
}

}  // namespace grader::classwork
