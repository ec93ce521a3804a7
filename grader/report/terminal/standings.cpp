#include "report/terminal/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/printable.hpp"
#include "model/standings.hpp"
#include "report/score_table.hpp"

namespace grader::report {
namespace {

constexpr std::size_t naming_columns = 2;  // the rank and the student
constexpr std::size_t max_assumptions_shown = 60;

bool fits_screen(const std::vector<Row>& rows, const Screen& screen) {
    const auto widths = transformed(split_lines(render_table(rows, {})), display_width);
    return screen.width == 0 || std::ranges::max(widths) <= screen.width;
}

// Breaks between problems, and within one only if it is wider than the screen by itself.
std::string wrap_scoreboard(const Report& report, const Screen& screen) {
    const std::vector<Row> rows = scoreboard(report);
    std::size_t first = naming_columns;
    std::size_t end = rows.front().size();
    for (const ProblemReport& problem : report.problems) end -= problem.subtasks.size();
    Strings parts;
    const auto finish_part = [&] {
        parts.push_back(
            render_wrapped_table(part_of(rows, naming_columns, first, end), screen, naming_columns));
        first = end;
    };
    for (const ProblemReport& problem : report.problems) {
        const std::size_t next = end + problem.subtasks.size();
        if (!fits_screen(part_of(rows, naming_columns, first, next), screen)) finish_part();
        end = next;
    }
    finish_part();
    return join(parts, "\n");
}

std::string list_of(const Strings& students) {
    return join(students, contains(join(students, ""), ',') ? "; " : ", ");
}

// A line for each remark, with all the students whom it is about.
Strings remarks_by_problem(const Report& report, const std::vector<Standing>& standings, const Screen& screen,
                           const auto& remark_on) {
    Strings lines;
    for (std::size_t i = 0; i < report.problems.size(); ++i) {
        std::map<std::string, Strings> students_by_remark;
        for (const Standing& standing : standings) {
            if (standing.results[i] != nullptr && standing.marking != Marking::no_submission)
                students_by_remark[clip(remark_on(*standing.results[i]), 400)].push_back(standing.label);
        }
        students_by_remark.erase("");
        for (const auto& [remark, students] : students_by_remark) {
            const std::string subject = fmt::format("{}, {}:", report.problems[i].name, list_of(students));
            lines.push_back(fmt::format("  {} {}\n", screen.paint(Tone::bold, subject), printable(remark)));
        }
    }
    return lines;
}

std::string titled_lines(const std::string& title, const Strings& lines, const Screen& screen) {
    return lines.empty() ? "" : screen.paint(Tone::warning, title) + "\n" + join(lines, "") + "\n";
}

}  // namespace

// A low score is no news in a class. A guess is, and so is a file that could not be judged.
std::string render_standings(const Report& report, const Screen& screen) {
    const std::vector<Standing> standings = rank_students(report);
    Strings assumed = remarks_by_problem(
        report, standings, screen, [](const SolutionResult& result) { return join(result.assumed, "; "); });
    if (const std::size_t count = assumed.size(); count > max_assumptions_shown) {
        assumed.resize(max_assumptions_shown);
        assumed.push_back(fmt::format("  and {} more, which --csv lists\n", count - max_assumptions_shown));
    }
    const Strings adjusted = remarks_by_problem(report, standings, screen, [](const SolutionResult& result) {
        return join(transformed(adjustments_of(result), describe_adjustment), "; ");
    });
    const auto troubles_of = [&](bool unsettled) {
        return remarks_by_problem(report, standings, screen, [&](const SolutionResult& result) {
            return is_unsettled(result) == unsettled && result.absence != Absence::no_submission
                       ? trouble_with(result)
                       : "";
        });
    };
    Strings troubles = troubles_of(false);
    Strings unmarked = troubles_of(true);
    Strings absent;
    for (const Standing& standing : standings) {
        if (standing.marking == Marking::no_submission) absent.push_back(standing.label);
        if (!standing.withheld.empty())
            unmarked.push_back(fmt::format("  {} {}\n", screen.paint(Tone::bold, standing.label + ":"),
                                           printable(standing.withheld)));
    }
    if (!absent.empty())
        troubles.push_back(
            fmt::format("  {} {}\n", screen.paint(Tone::bold, list_of(absent) + ":"), no_submission));
    return wrap_scoreboard(report, screen) + "\n" + titled_lines("Assumed", assumed, screen) +
           titled_lines("Late or adjusted", adjusted, screen) +
           titled_lines("Needs a look", troubles, screen) +
           titled_lines("No mark until this is settled", unmarked, screen);
}

}  // namespace grader::report
