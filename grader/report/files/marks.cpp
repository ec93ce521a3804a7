#include "report/files/marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/printable.hpp"
#include "model/standings.hpp"
#include "report/files/csv_cells.hpp"
#include "report/score_table.hpp"

namespace grader::report {
namespace {

// A visible test, if one failed, since more can be said of it.
std::string why_subtask_lost(const ProblemReport& problem, const SolutionResult& result,
                             std::size_t subtask) {
    for (const std::size_t test : problem.subtasks[subtask].tests) {
        const TestResult& own = result.tests[test];
        if (problem.is_hidden(test) || own.verdict == Verdict::AC || own.verdict == Verdict::SKIP) continue;
        const std::string message = clip(first_line(own.message), 100);
        return fmt::format("{} on test {}{}", name_of(own.verdict), problem.tests[test],
                           message.empty() ? "" : " (" + message + ")");
    }
    const Tally& tally = result.subtasks[subtask];
    const auto test = tally.deciding_test;
    if (!test) return tally.complete ? "" : "not every test was run";
    return fmt::format("{} on {}", name_of(result.tests[*test].verdict),
                       problem.is_hidden(*test) ? "a hidden test" : "test " + problem.tests[*test]);
}

Strings notes_on(const ProblemReport& problem, const SolutionResult& result) {
    if (!result.compile_error.empty() || !result.not_judged.empty()) {
        Strings notes{clip(trouble_with(result), 400)};
        append(notes, result.assumed);
        return notes;
    }
    Strings notes;
    // The judge's failure is no fault of the student's, and must not hide behind one that is.
    if (result.total.verdict == Verdict::JE)
        notes.emplace_back("JE: the judge failed, so this mark is not final");
    Strings reasons;
    for (std::size_t i = 0; i < problem.subtasks.size(); ++i) {
        const Tally& tally = result.subtasks[i];
        const std::string reason = tally.score < tally.max_score ? why_subtask_lost(problem, result, i) : "";
        if (reason.empty() || contains(reasons, reason)) continue;
        reasons.push_back(reason);
        notes.push_back(
            problem.subtasks.size() > 1 ? fmt::format("{} in {}", reason, problem.subtasks[i].name) : reason);
    }
    append(notes, result.assumed);
    return notes;
}

std::string notes_on(const Report& report, const Standing& standing) {
    if (handed_in_nothing(standing)) return no_submission;
    Strings notes;
    for (std::size_t i = 0; i < report.problems.size(); ++i) {
        if (standing.results[i] == nullptr) continue;
        const Strings own = notes_on(report.problems[i], *standing.results[i]);
        if (!own.empty()) notes.push_back(report.problems[i].name + ": " + join(own, "; "));
    }
    return join(notes, " | ");
}

Strings score_titles(const Report& report) {
    Strings titles{"total"};
    for (const ProblemReport& problem : report.problems) {
        for (const Subtask& subtask : problem.subtasks)
            titles.push_back(problem.name + (problem.subtasks.size() > 1 ? "/" + subtask.name : ""));
    }
    return titles;
}

Strings score_cells(const Report& report, const Standing& standing) {
    Strings cells{decimal_text(standing.score)};
    for (std::size_t i = 0; i < report.problems.size(); ++i) {
        const SolutionResult* result = standing.results[i];
        const bool judged = result != nullptr && result->total.verdict != Verdict::SKIP;
        for (std::size_t subtask = 0; subtask < report.problems[i].subtasks.size(); ++subtask)
            cells.push_back(judged ? decimal_text(result->subtasks[subtask].score) : "");
    }
    return cells;
}

std::string ranked_marks(const Report& report, const std::vector<Standing>& standings) {
    const bool has_ids =
        std::any_of(standings.begin(), standings.end(), [](const Standing& one) { return !one.id.empty(); });
    Strings titles{"rank", "student"};
    append(titles, score_titles(report));
    if (has_ids) append(titles, {"id", "late"});
    titles.emplace_back("notes");
    std::string text = csv_line(titles);
    for (const Standing& standing : standings) {
        Strings row{std::to_string(standing.rank), standing.student};
        append(row, score_cells(report, standing));
        if (has_ids) append(row, {standing.id, standing.is_late ? "true" : ""});
        row.push_back(notes_on(report, standing));
        text += csv_line(row);
    }
    return text;
}

// To the two decimals that gradebooks keep.
std::string grade_of(const Standing& standing, Points max_grade) {
    const Points full = full_marks(standing);
    if (max_grade == 0 || full == 0) return decimal_text(standing.score);
    const double grade = to_double(standing.score) / to_double(full) * to_double(max_grade);
    return decimal_text(std::llround(grade * 100) * (one_point / 100));
}

Strings marked_row(const Report& report, const Roster& roster, Strings cells, const Standing& standing) {
    const auto localised = [&](const std::string& number) {
        return roster.separator == ';' ? replace_all(number, ".", ",") : number;
    };
    const std::string notes = notes_on(report, standing);
    const auto grade = roster.grade_column;
    // One who handed in nothing may have been excused, or graded with another group.
    if (!grade || cells[*grade].empty() || !handed_in_nothing(standing)) {
        if (grade) cells[*grade] = localised(grade_of(standing, roster.max_grade));
        // The teacher's own comment stays.
        if (const auto comment = roster.comment_column; comment && cells[*comment].empty())
            cells[*comment] = notes;
    }
    if (!roster.adds_columns) return cells;
    for (const std::string& score : score_cells(report, standing)) cells.push_back(localised(score));
    append(cells, {standing.is_late ? "true" : "", notes});
    return cells;
}

std::string marked_roster(const Report& report, const Roster& roster,
                          const std::vector<Standing>& standings) {
    std::map<std::pair<std::string, std::string>, const Standing*> by_name;
    for (const Standing& standing : standings) by_name[{standing.student, standing.id}] = &standing;
    Strings titles = roster.titles;
    if (roster.adds_columns) {
        Strings added = score_titles(report);
        append(added, {"late", "notes"});
        for (const std::string& title : added)
            titles.push_back(contains(roster.titles, title) ? title + " (grader)" : title);
    }
    std::string text = csv_line(titles, roster.separator, true);
    for (const RosterRow& row : roster.rows) {
        const auto found = by_name.find({row.student, row.student_id});
        Strings cells =
            found == by_name.end() ? row.cells : marked_row(report, roster, row.cells, *found->second);
        cells.resize(titles.size());
        text += csv_line(cells, roster.separator, true);
    }
    return text;
}

}  // namespace

std::string render_marks(const Report& report) {
    const std::vector<Standing> standings = rank_students(report);
    const std::string text =
        report.roster ? marked_roster(report, *report.roster, standings) : ranked_marks(report, standings);
    // Without a byte order mark, Excel reads students' names in the local code page.
    const bool is_ascii =
        std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 0x80; });
    return is_ascii ? text : "\xef\xbb\xbf" + text;
}

}  // namespace grader::report
