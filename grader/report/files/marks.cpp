#include "report/files/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/csv.hpp"
#include "base/hash.hpp"
#include "base/printable.hpp"
#include "model/standings.hpp"
#include "report/crash.hpp"
#include "report/score_table.hpp"

namespace grader::report {
namespace {

// A visible test, if one failed, since more can be said of it.
std::string why_subtask_lost(const ProblemReport& problem, const SolutionResult& result,
                             std::size_t subtask) {
    for (const std::size_t test : problem.subtasks[subtask].tests) {
        const TestResult& own = result.tests[test];
        if (problem.is_hidden(test) || own.verdict == Verdict::AC || own.verdict == Verdict::SKIP) continue;
        const std::string cause = cause_of_crash(own);
        const std::string message = clip(cause.empty() ? first_line(own.message) : cause, 100);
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
    // The judge's own message may quote a hidden test.
    if (result.total.verdict == Verdict::JE) return {"JE: the judge failed"};
    if (!result.compile_error.empty() || !result.not_judged.empty()) {
        Strings notes{clip(trouble_with(result), 400)};
        append(notes, result.assumed);
        return notes;
    }
    Strings notes;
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
    if (!standing.withheld.empty()) return "no mark: " + standing.withheld;
    if (standing.marking == Marking::no_submission) return no_submission;
    Strings notes;
    for (std::size_t i = 0; i < report.problems.size(); ++i) {
        if (standing.results[i] == nullptr) continue;
        Strings own = notes_on(report.problems[i], *standing.results[i]);
        append(own, transformed(adjustments_of(*standing.results[i]), describe_adjustment));
        if (!own.empty()) notes.push_back(report.problems[i].name + ": " + join(own, "; "));
    }
    return (standing.has_mark() ? "" : "no mark: ") + join(notes, " | ");
}

Strings score_cells(const Report& report, const Standing& standing) {
    Strings cells{standing.has_mark() ? format_points(standing.score) : ""};
    for (std::size_t i = 0; i < report.problems.size(); ++i) {
        const SolutionResult* result = standing.results[i];
        const bool judged = result != nullptr && result->total.verdict != Verdict::SKIP &&
                            !is_unsettled(*result) && standing.withheld.empty();
        for (std::size_t subtask = 0; subtask < report.problems[i].subtasks.size(); ++subtask)
            cells.push_back(judged ? format_points(result->subtasks[subtask].score) : "");
    }
    return cells;
}

std::string ranked_marks(const Report& report, const std::vector<Standing>& standings) {
    std::vector<ScoreboardRow> rows = report.earlier_rows;
    std::set<StudentKey> kept;
    for (const ScoreboardRow& row : rows) kept.insert(row.student);
    for (const Standing& one : standings) {
        if (!kept.contains(one.key()))
            rows.push_back({one.key(), score_cells(report, one), one.is_late, notes_on(report, one)});
    }
    const auto total = [](const ScoreboardRow& row) {
        return parse_decimal(row.scores.front()).value_or(-1);
    };
    std::ranges::stable_sort(rows, [&](const ScoreboardRow& left, const ScoreboardRow& right) {
        return total(left) != total(right) ? total(left) > total(right)
                                           : natural_less(left.student.first, right.student.first);
    });
    const bool has_ids =
        std::ranges::any_of(rows, [](const ScoreboardRow& row) { return !row.student.second.empty(); });
    Strings titles{"rank", "student"};
    append(titles, score_titles(report));
    if (has_ids) append(titles, {"id", "late"});
    titles.emplace_back("notes");
    std::string text = csv_line(titles);
    for (std::size_t i = 0, rank = 1; i < rows.size(); ++i) {
        if (i > 0 && total(rows[i]) != total(rows[i - 1])) rank = i + 1;
        Strings cells{total(rows[i]) < 0 ? "" : std::to_string(rank), rows[i].student.first};
        append(cells, rows[i].scores);
        if (has_ids) append(cells, {rows[i].student.second, rows[i].is_late ? "true" : ""});
        cells.push_back(rows[i].notes);
        text += csv_line(cells);
    }
    return text;
}

// A checksum after the grader's comment lets a later run tell it from the teacher's, even after a trip
// through the platform, which may change its markup.
std::string comment_tag(const std::string& comment) {
    std::string letters =
        substitute(comment, {{"&quot;", ""}, {"&amp;", ""}, {"&lt;", ""}, {"&gt;", ""}, {"&#039;", ""}});
    std::erase_if(letters, [](char letter) { return !is_digit(letter) && !is_letter(letter); });
    return "[grader " + digest_of(letters).hex().substr(0, 6) + "]";
}

// What the teacher wrote stays, also if it follows the grader's.
std::string renewed_comment(const std::string& old, const std::string& notes) {
    std::string own =
        notes.empty() ? "" : as_cell_text(notes, true) + " " + comment_tag(as_cell_text(notes, true));
    if (trim(old).empty()) return own;
    const std::size_t start = old.starts_with("<p") ? old.find('>') + 1 : 0;
    const std::size_t at = old.rfind("[grader ");
    if (at == std::string::npos || at < start) return old;
    const std::string tag = comment_tag(old.substr(start, at - start));
    if (old.compare(at, tag.size(), tag) != 0) return old;
    return std::string(trim(old.substr(0, start) + own + old.substr(at + tag.size())));
}

void fill_in(Strings& cells, const Report& report, const Roster& roster, const Standing& standing) {
    const auto localised = [&](const std::string& number) {
        return replace_all(number, ".", {&roster.decimal_mark, 1});
    };
    const std::string notes = notes_on(report, standing);
    if (standing.has_mark()) {
        if (const auto grade = roster.grade_column) cells[*grade] = localised(format_points(standing.mark));
        if (const auto comment = roster.comment_column)
            cells[*comment] = renewed_comment(cells[*comment], notes);
    }
    std::size_t column = roster.first_added_column;
    if (!roster.adds_columns || (!standing.has_mark() && !cells[column].empty())) return;
    for (const std::string& score : score_cells(report, standing)) cells[column++] = localised(score);
    cells[column++] = standing.is_late ? "true" : "";
    cells[column] = notes;
}

std::string marked_roster(const Report& report, const Roster& roster,
                          const std::vector<Standing>& standings) {
    std::map<StudentKey, const Standing*> by_name;
    for (const Standing& standing : standings) by_name[standing.key()] = &standing;
    std::string text = csv_line(roster.titles, roster.separator, true);
    for (RosterRow row : roster.rows) {
        if (by_name.contains(row.student)) fill_in(row.cells, report, roster, *by_name.at(row.student));
        text += csv_line(row.cells, roster.separator, true);
    }
    return text;
}

}  // namespace

std::string render_marks(const Report& report) {
    const std::vector<Standing> standings = rank_students(report);
    const std::string text =
        report.roster ? marked_roster(report, *report.roster, standings) : ranked_marks(report, standings);
    // Without a byte order mark, Excel reads students' names in the local code page.
    const bool is_ascii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
    return is_ascii ? text : "\xef\xbb\xbf" + text;
}

}  // namespace grader::report
