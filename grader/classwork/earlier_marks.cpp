#include "classwork/earlier_marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/csv.hpp"
#include "base/printable.hpp"
#include "classwork/grade_column.hpp"
#include "classwork/names.hpp"
#include "model/standings.hpp"

namespace grader::classwork {
namespace {

bool is_blank_cell(const std::string& cell) {
    return trim(cell).empty() || trim(cell) == "-";
}

bool says_submitted(const std::string& status) {
    return std::ranges::any_of(
        Strings{"submitted", "zur bewertung abgegeben", "remis pour", "enviado para"},
        [&](const std::string& start) { return lowercase(status).starts_with(start); });
}

// A roster that is an earlier run's marks has these columns already.
void add_score_columns(Roster& roster, Strings added) {
    append(added, {"late", "notes"});
    const auto is_same = [](const std::string& title, const std::string& own) {
        return title == as_cell_text(own) || title == as_cell_text(own) + " (grader)";
    };
    const auto found =
        std::search(roster.titles.begin(), roster.titles.end(), added.begin(), added.end(), is_same);
    roster.first_added_column = static_cast<std::size_t>(found - roster.titles.begin());
    if (found != roster.titles.end()) return;
    for (std::string& title : added) title += contains(roster.titles, title) ? " (grader)" : "";
    append(roster.titles, added);
    for (RosterRow& row : roster.rows) row.cells.resize(roster.titles.size());
}

std::optional<std::size_t> mark_column(const Roster& roster) {
    return roster.adds_columns && !roster.grade_column ? roster.first_added_column : roster.grade_column;
}

// What a student had before this run.
struct Before {
    std::string mark;
    Strings scores;        // for the score titles; empty if the table has none
    std::string replaced;  // the mark in the file that is replaced, which the roster may not have

    // Of the two, the one that a new mark would fall from first.
    const std::string& highest() const { return parse_grade(replaced) > parse_grade(mark) ? replaced : mark; }
};

class EarlierMarks {
public:
    EarlierMarks(Report& report, const MarksFiles& files)
        : report_(report), files_(files), titles_(score_titles(report)) {
        if (!files.earlier.empty())
            earlier_ = read_table(files.earlier, files.encoding, report.notes, errors_).rows;
    }

    Diagnostics keep_in(Roster& roster) {
        if (roster.adds_columns) add_score_columns(roster, titles_);
        if (!earlier_.empty() && csv_line(earlier_.front().cells) != csv_line(roster.titles))
            forget_other_table();
        std::map<std::string, const Strings*> old_rows;
        for (std::size_t i = 1; i < earlier_.size(); ++i)
            old_rows[identity_of(roster, earlier_[i].cells)] = &earlier_[i].cells;
        std::map<StudentKey, Before> before;
        for (const RosterRow& row : roster.rows) {
            const auto old = old_rows.find(identity_of(roster, row.cells));
            const bool takes_old =
                is_blank_cell(mark_in(roster, row.cells)) && old != old_rows.end() && roster.adds_columns;
            before[row.student] = before_in(roster, takes_old ? *old->second : row.cells);
            if (old != old_rows.end()) before[row.student].replaced = mark_in(roster, *old->second);
        }
        const std::set<StudentKey> marked = compare(before);
        for (RosterRow& row : roster.rows) {
            const auto old = old_rows.extract(identity_of(roster, row.cells));
            if (old && !marked.contains(row.student)) keep_row(roster, row, *old.mapped());
        }
        // Those whom the roster lacks have only a name.
        for (const auto& [identity, cells] : old_rows) {
            const auto filled =
                filtered(roster.identity_columns, [&row = *cells](std::size_t i) { return !row[i].empty(); });
            if (is_blank_cell(mark_in(roster, *cells)) || filled.size() != 1) continue;
            roster.rows.push_back({*cells});
            kept_.push_back((*cells)[filled.front()]);
        }
        require_submitted_work(roster);
        if (!kept_.empty() && !roster.adds_columns && !files_.is_some_students && !is_also_roster())
            errors_.push_back(
                {{files_.earlier},
                 "this has marks for students who get none now, and may be of another assignment: " +
                     clip(join(kept_, ", "), 300),
                 how_to_settle()});
        return finish();
    }

    Diagnostics keep_in_scoreboard() {
        Strings titles{"rank", "student"};
        append(titles, titles_);
        const bool has_ids = !earlier_.empty() && earlier_.front().cells.size() == titles.size() + 3;
        if (has_ids) append(titles, {"id", "late"});
        titles.emplace_back("notes");
        if (!earlier_.empty() && csv_line(earlier_.front().cells) != csv_line(titles)) forget_other_table();
        std::map<StudentKey, StudentKey> by_cells;
        for (const Standing& one : rank_students(report_))
            by_cells[{as_cell_text(one.student), as_cell_text(one.id)}] = one.key();
        std::map<StudentKey, Before> before;
        for (std::size_t i = 1; i < earlier_.size(); ++i) {
            const Strings& cells = earlier_[i].cells;
            const StudentKey written{cells[1], has_ids ? cells[titles.size() - 3] : ""};
            const ScoreboardRow row{by_cells.contains(written) ? by_cells.at(written) : written,
                                    {cells.begin() + 2, cells.begin() + 2 + std::ssize(titles_)},
                                    has_ids && !cells[titles.size() - 2].empty(),
                                    cells.back()};
            if (row.scores.front().empty() && by_cells.contains(written)) continue;
            before[row.student] = {row.scores.front(), row.scores};
            report_.earlier_rows.push_back(row);
        }
        const std::set<StudentKey> marked = compare(before);
        std::erase_if(report_.earlier_rows,
                      [&](const ScoreboardRow& row) { return marked.contains(row.student); });
        for (const ScoreboardRow& row : report_.earlier_rows) kept_.push_back(row.student.first);
        return finish();
    }

private:
    static std::string identity_of(const Roster& roster, const Strings& cells) {
        return csv_line(
            transformed(roster.identity_columns, [&](std::size_t i) { return composed(trim(cells[i])); }));
    }

    static std::string mark_in(const Roster& roster, const Strings& cells) {
        const auto column = mark_column(roster);
        return column ? cells[*column] : "";
    }

    Before before_in(const Roster& roster, const Strings& cells) const {
        const auto first = cells.begin() + static_cast<std::ptrdiff_t>(roster.first_added_column);
        return {mark_in(roster, cells),
                roster.adds_columns ? Strings(first, first + std::ssize(titles_)) : Strings{}};
    }

    bool is_also_roster() const { return real_path(files_.roster) == real_path(files_.earlier); }

    std::string how_to_settle() const {
        return fmt::format("To keep its marks, give --roster {}. To start afresh, delete it.",
                           files_.earlier);
    }

    void forget_other_table() {
        if (files_.is_some_students)
            errors_.push_back({{files_.earlier},
                               "this has other columns, so one student's marks cannot be put in it",
                               "Give the same --problem and --roster as before, or another --csv."});
        earlier_.clear();
    }

    void keep_row(const Roster& roster, RosterRow& row, const Strings& old) {
        const std::string own = mark_in(roster, row.cells);
        const std::string earlier = mark_in(roster, old);
        if (is_blank_cell(earlier) || row.student.first.empty()) return;
        const std::string& name = row.student.first;
        const bool is_same = own == earlier || (parse_grade(own) && parse_grade(own) == parse_grade(earlier));
        std::error_code ignored;
        if (!is_same && !is_blank_cell(own) &&
            std::filesystem::last_write_time(files_.roster, ignored) >
                std::filesystem::last_write_time(files_.earlier, ignored))
            return errors_.push_back(
                {{files_.earlier},
                 fmt::format("{} has {} here, but {} in {}", name, earlier, own, files_.roster),
                 how_to_settle()});
        if (!is_same) kept_.push_back(name);
        const std::size_t end = roster.adds_columns ? roster.first_added_column + titles_.size() + 2 : 0;
        for (std::size_t i = 0; i < old.size(); ++i) {
            const bool is_comment = i == roster.comment_column && (!is_same || row.cells[i].empty());
            if (i == roster.grade_column || is_comment || (i >= roster.first_added_column && i < end))
                row.cells[i] = old[i];
        }
    }

    void require_submitted_work(const Roster& roster) {
        std::set<StudentKey> submitted;
        for (const RosterRow& row : roster.rows) {
            if (roster.status_column && says_submitted(row.cells[*roster.status_column]) &&
                is_blank_cell(mark_in(roster, row.cells)))
                submitted.insert(row.student);
        }
        for (const Standing& standing : rank_students(report_)) {
            if (standing.marking == Marking::no_submission && submitted.contains(standing.key()))
                report_.withheld_marks[standing.key()] =
                    "the roster says that work was handed in, but no export has it under this name; give "
                    "that export too, or enter the mark by hand";
        }
    }

    // A problem for which the student had points, and now has no file.
    const ProblemReport* problem_of_earlier_export(const Standing& standing, const Before& before,
                                                   bool is_later_batch) const {
        std::size_t column = 1;
        for (std::size_t i = 0; i < report_.problems.size(); ++i) {
            // A bare total does not tell what it was for. In a regrade of everyone it may just stay the same.
            const auto mark = parse_grade(before.mark);
            bool had_points = (before.scores.empty() || before.scores.front().empty()) && mark > 0 &&
                              (mark != standing.mark || is_later_batch);
            for (const std::size_t end = column + report_.problems[i].subtasks.size(); column < end; ++column)
                had_points = had_points || (!before.scores.empty() && parse_grade(before.scores[column]) > 0);
            if (had_points && standing.results[i]->absence == Absence::no_file) return &report_.problems[i];
        }
        return nullptr;
    }

    // Whether someone has earned points with work that is not in this run's exports.
    bool lacks_earlier_work(const std::vector<Standing>& standings,
                            const std::map<StudentKey, Before>& all) const {
        std::map<StudentKey, Marking> markings;
        for (const Standing& one : standings) markings[one.key()] = one.marking;
        return std::ranges::any_of(all, [&](const auto& one) {
            const auto found = markings.find(one.first);
            // Without a roster, only those who handed something in have a standing.
            const bool is_absent = found != markings.end() ? found->second == Marking::no_submission
                                                           : !report_.roster && !files_.is_some_students;
            return is_absent && parse_grade(one.second.highest()) > 0;
        });
    }

    // Returns those who get a mark.
    std::set<StudentKey> compare(const std::map<StudentKey, Before>& all) {
        const std::vector<Standing> standings = rank_students(report_);
        const auto before_of = [&](const Standing& one) {
            return all.contains(one.key()) ? all.at(one.key()) : Before{};
        };
        const bool is_later_batch = lacks_earlier_work(standings, all);
        std::set<StudentKey> marked;
        Strings raised;
        for (const Standing& standing : standings) {
            if (!standing.has_mark()) continue;
            const Before before = before_of(standing);
            const auto mark = parse_grade(before.mark);
            const bool is_lower = parse_grade(before.highest()) > standing.mark;
            if (const ProblemReport* problem = problem_of_earlier_export(standing, before, is_later_batch)) {
                report_.withheld_marks[standing.key()] = fmt::format(
                    "the earlier mark of {} stays, since this export has no file for {}; give the earlier "
                    "export too, or, "
                    "if there is no such file, \"none\" in --overrides",
                    before.mark, problem->name);
            } else if (!mark && !is_blank_cell(before.mark)) {
                report_.withheld_marks[standing.key()] =
                    fmt::format("the roster's {} stays; empty that cell for the mark of {}",
                                in_quotes(before.mark), format_points(standing.mark));
            } else if (is_lower && is_later_batch) {
                // The earlier export may have the same work with an earlier time.
                report_.withheld_marks[standing.key()] = fmt::format(
                    "the earlier mark of {} stays, since this looks like a later batch, which alone gives "
                    "{}; "
                    "give the earlier export too, or, if only this work counts, name the student in "
                    "--student",
                    parse_grade(before.replaced) ? before.replaced : before.mark,
                    format_points(standing.mark));
            } else {
                marked.insert(standing.key());
                const std::string& last = mark ? before.mark : before.replaced;
                if (parse_grade(last) && parse_grade(last) < standing.mark)
                    raised.push_back(
                        fmt::format("{} from {} to {}", standing.label, last, format_points(standing.mark)));
                if (is_lower)
                    report_.notes.push_back(fmt::format("the mark of {} is lowered from {} to {}",
                                                        standing.label, before.highest(),
                                                        format_points(standing.mark)));
            }
        }
        if (!raised.empty()) report_.notes.push_back("marks are raised: " + join(raised, "; "));
        return marked;
    }

    Diagnostics finish() {
        if (!kept_.empty() && errors_.empty())
            report_.notes.push_back(fmt::format("{} keeps its earlier marks for {}", files_.earlier,
                                                clip(join(kept_, ", "), 300)));
        return errors_;
    }

    Report& report_;
    const MarksFiles& files_;
    Strings titles_;
    Diagnostics errors_;
    std::vector<TableRow> earlier_;
    Strings kept_;
};

}  // namespace

Diagnostics keep_earlier_marks(Report& report, const MarksFiles& files) {
    EarlierMarks earlier(report, files);
    return report.roster ? earlier.keep_in(*report.roster) : earlier.keep_in_scoreboard();
}

bool has_earlier_mark(const Report& report, const StudentKey& student) {
    if (!report.roster) return contains_by(report.earlier_rows, &ScoreboardRow::student, student);
    const RosterRow* row = find_by(report.roster->rows, &RosterRow::student, student);
    const auto column = mark_column(*report.roster);
    return row != nullptr && column && !is_blank_cell(row->cells[*column]);
}

}  // namespace grader::classwork
