#include "report/terminal/standings.hpp"

#include <algorithm>
#include <map>

#include "base/printable.hpp"
#include "report/score_table.hpp"

namespace grader::report {
namespace {

constexpr std::size_t naming_columns = 2;  // the rank and the student

std::vector<Row> scoreboard_part(const std::vector<Row>& rows, std::size_t first, std::size_t end) {
    std::vector<Row> part;
    for (const Row& row : rows) {
        part.emplace_back(row.begin(), row.begin() + naming_columns);
        for (std::size_t i = first; i < end; ++i) part.back().push_back(row[i]);
    }
    return part;
}

bool fits_screen(const std::vector<Row>& rows, const Screen& screen) {
    const Strings lines = split_lines(render_table(rows, {}));
    return screen.width == 0 || std::all_of(lines.begin(), lines.end(), [&](const std::string& line) {
               return display_width(line) <= screen.width;
           });
}

// Breaks between problems, and within one only if it is wider than the screen by itself.
std::string wrap_scoreboard(const Report& report, const Screen& screen) {
    const std::vector<Row> rows = scoreboard(report);
    std::size_t first = naming_columns;
    std::size_t end = rows.front().size();
    for (const ProblemReport& problem : report.problems) end -= problem.subtasks.size();
    Strings parts;
    const auto finish_part = [&] {
        parts.push_back(render_wrapped_table(scoreboard_part(rows, first, end), screen, naming_columns));
        first = end;
    };
    for (const ProblemReport& problem : report.problems) {
        const std::size_t next = end + problem.subtasks.size();
        if (!fits_screen(scoreboard_part(rows, first, next), screen)) finish_part();
        end = next;
    }
    finish_part();
    return join(parts, "\n");
}

}  // namespace

// A low score is no news in a class. A file that could not be judged is.
std::string render_standings(const Report& report, const Screen& screen) {
    std::string troubles;
    for (const ProblemReport& problem : report.problems) {
        std::map<std::string, Strings> students_by_cause;
        for (const SolutionResult& result : problem.results)
            students_by_cause[clip(trouble_with(result), 160)].push_back(result.student);
        students_by_cause.erase("");
        for (const auto& [cause, students] : students_by_cause) {
            troubles += screen.paint(Tone::bold, problem.name + ", " + join(students, ", ") + ":") + " " +
                        printable(cause) + "\n";
        }
    }
    return wrap_scoreboard(report, screen) + "\n" + troubles + (troubles.empty() ? "" : "\n");
}

}  // namespace grader::report
