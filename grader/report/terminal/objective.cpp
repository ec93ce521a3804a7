#include "report/terminal/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/objective.hpp"

namespace grader::report {
namespace {

constexpr std::size_t shown_changes = 3;

// In relative score, so that inputs with large scores do not hide the others.
double gain_of(const TestResult& test, Goal goal) {
    const RawScore way = goal == Goal::minimise ? -1 : 1;
    if (!test.previous || test.objective == test.previous) return 0;
    if (!test.objective) return -2;
    const bool is_better = (*test.objective - *test.previous) * way > 0;
    return is_better ? 1 - relative_score(test.previous, test.objective, goal)
                     : relative_score(test.objective, test.previous, goal) - 1;
}

}  // namespace

std::string render_objective(const ProblemReport& problem, const SolutionResult& result,
                             const Screen& screen) {
    const auto gain = [&](std::size_t test) { return gain_of(result.tests[test], problem.goal); };
    std::vector<Row> rows;
    for (const double sign : {1, -1}) {
        Indexes changed =
            indexes_where(result.tests.size(), [&](std::size_t test) { return sign * gain(test) > 0; });
        std::ranges::stable_sort(changed, {}, [&](std::size_t test) { return -sign * gain(test); });
        for (std::size_t i = 0; i < std::min(changed.size(), shown_changes); ++i) {
            const TestResult& test = result.tests[changed[i]];
            rows.push_back(
                {{i > 0 ? "" : fmt::format("{} on {}", sign > 0 ? "gained" : "lost", changed.size()),
                  sign > 0 ? Tone::good : Tone::bad},
                 {problem.tests[changed[i]]},
                 {format_raw_score(test.previous.value_or(0)), Tone::plain, true},
                 {"->", Tone::dim},
                 {test.objective ? format_raw_score(*test.objective) : name_of(test.verdict), Tone::plain,
                  true},
                 {"best " + (test.best ? format_raw_score(*test.best) : "-"), Tone::dim}});
        }
    }
    if (rows.empty()) return "";
    return "\n" + screen.paint(Tone::bold, result.name + ":") + " changed most\n" +
           render_table(rows, screen, 2);
}

}  // namespace grader::report
