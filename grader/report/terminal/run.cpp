#include "report/terminal/terminal.hpp"

#include <fmt/format.h>

#include <array>

#include "base/printable.hpp"
#include "report/score_table.hpp"

namespace grader::report {
namespace {

std::string render_problem(const ProblemReport& problem, bool every_failure, const Screen& screen) {
    const std::string title = problem.title.empty() ? problem.name : problem.name + ": " + problem.title;
    std::string text = fmt::format("{}  {}\n", screen.paint(Tone::bold, title),
                                   screen.paint(Tone::dim, "[" + describe_limits(problem) + "]"));
    if (!problem.is_contestants || problem.goal != Goal::none)
        text += "\n" + render_wrapped_table(score_table(problem), screen);
    for (const SolutionResult& result : problem.results)
        text += render_solution(problem, result, every_failure, screen) +
                render_objective(problem, result, screen);
    return text + "\n";
}

std::string render_changes(const std::vector<Change>& changes, const Screen& screen) {
    if (changes.empty()) return "No changes since the baseline.\n\n";
    std::vector<Row> rows;
    for (const Change& change : changes) {
        constexpr std::array tones{Tone::plain, Tone::good, Tone::warning, Tone::bad};
        rows.push_back({{change.problem},
                        {change.solution},
                        {change.message, tones.at(static_cast<std::size_t>(change.kind))}});
    }
    return screen.paint(Tone::bold, "Changes since the baseline") + "\n" + render_table(rows, screen, 2) +
           "\n";
}

std::string describe_unjudged(const Report& report) {
    std::uint64_t count = 0;
    for (const ProblemReport& problem : report.problems) {
        for (const SolutionResult& result : problem.results)
            count +=
                static_cast<std::uint64_t>(std::ranges::count_if(result.tests, &TestResult::lacks_answer));
    }
    return count == 0 ? "" : " " + count_of(count, "output") + " not judged.";
}

}  // namespace

std::string render_terminal(const Report& report, const Screen& screen) {
    std::string text = report.is_class() ? render_standings(report, screen) : "";
    for (std::size_t i = 0; i < report.problems.size() && !report.is_class(); ++i)
        text += render_problem(report.problems[i], report.skipped_nothing, screen);
    if (report.changes) text += render_changes(*report.changes, screen);
    for (const std::string& note : report.notes)
        text += screen.paint(Tone::warning, "note:") + " " + printable(note) + "\n";
    return text + screen.paint(report.ok() ? Tone::good : Tone::bad, summary_line(report)) +
           screen.paint(Tone::warning, describe_unjudged(report)) + "\n";
}

}  // namespace grader::report
