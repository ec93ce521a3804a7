#include "classwork/adjustments.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/printable.hpp"
#include "classwork/grade_column.hpp"
#include "classwork/names.hpp"
#include "classwork/student_table.hpp"

namespace grader::classwork {
namespace {

// Nothing after setting `why_not`.
std::optional<Adjustment> read_adjustment(const std::string& points, const std::string& reason,
                                          std::string& why_not) {
    // Spreadsheets keep a plus sign only after an apostrophe, and word processors lengthen a minus sign.
    const auto amount = parse_grade(substitute(points, {{"'", ""}, {"\u2212", "-"}, {"\u2013", "-"}}));
    if (amount && !reason.empty()) return Adjustment{*amount, reason};
    why_not = amount ? "the reason is missing; the student will read it"
                     : "expected points to add, such as 5 or -2.5, not " + in_quotes(points);
    return std::nullopt;
}

// Returns what is wrong with the row, if anything.
std::string add_adjustment(ClassWork& work, const std::vector<Student>& everyone, const Strings& problems,
                           const Strings& cells) {
    std::string why_not;
    if (cells[1].empty())
        return "expected a student, a problem, points and a reason, as in: Ann,sum,-5,no comments";
    const auto adjustment = read_adjustment(cells[2], cells[3], why_not);
    const auto problem = find_problem(problems, cells[1], why_not);
    if (!adjustment || !problem || !work.by_problem.contains(*problem)) return why_not;
    const auto student = find_student(everyone, cells[0], why_not);
    if (!student) return why_not;
    const std::string& label = everyone[*student].label;
    for (std::size_t i = 0; i < work.students.size(); ++i) {
        if (work.students[i].label != label) continue;
        HandedIn& handed = work.by_problem.at(*problem)[i];
        if (contains(handed.adjustments, *adjustment))
            return "an earlier row is the same; delete one, or add them up";
        handed.adjustments.push_back(*adjustment);
        if (handed.absence == Absence::no_submission)
            work.notes.push_back(
                fmt::format("the adjustment of {} for {} waits for their work; if there is none, give "
                            "\"none\" in --overrides",
                            label, *problem));
    }
    return "";
}

}  // namespace

void add_adjustments(ClassWork& work, const std::vector<Student>& everyone, const Strings& problems,
                     const Workspace& workspace) {
    if (workspace.adjustments.empty()) return;
    const std::string file = display_path(workspace.adjustments);
    const Table table = read_table(file, workspace.languages.front().encoding, work.notes, work.errors);
    const Strings titles{"student", "problem", "points", "reason"};
    for (const auto& [cells, line] : rows_under(table, titles)) {
        const std::string mistake = add_adjustment(work, everyone, problems, cells);
        if (!mistake.empty()) work.errors.push_back({{file, line}, mistake});
    }
    // An unquoted "2,5" would give 2 points for the reason "5".
    const auto width = [](const TableRow& row) {
        return filtered(row.cells, [](const std::string& cell) { return !trim(cell).empty(); }).size();
    };
    std::size_t columns = titles.size();
    for (const TableRow& row : table.rows) {
        if (contains_by(row.cells, name_key, titles.back())) columns = std::max(columns, width(row));
        if (width(row) > columns)
            work.errors.push_back(
                {{file, row.line},
                 fmt::format("there are too many cells; put one that has a '{}' in double quotes",
                             table.separator)});
    }
}

}  // namespace grader::classwork
