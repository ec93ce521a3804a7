#include "report/terminal/run.hpp"

#include <fmt/format.h>

#include <array>
#include <set>

#include "base/printable.hpp"
#include "model/missed_scores.hpp"
#include "report/evidence.hpp"
#include "report/score_table.hpp"
#include "report/terminal/standings.hpp"

namespace grader::report {
namespace {

constexpr std::size_t max_tests_shown = 3;

std::string render_failed_test(const ProblemReport& problem, const SolutionResult& result, std::size_t index,
                               const std::string& expected, const Screen& screen) {
    const TestResult& test = result.tests[index];
    std::string text =
        fmt::format("\n{} {} on test {}, expected {}\n{}", screen.paint(Tone::bold, result.name + ":"),
                    screen.paint(tone_of(test.verdict), name_of(test.verdict)),
                    screen.paint(Tone::bold, problem.tests[index]), printable(expected),
                    render_block(test.message, 2, 10));
    if (test.evidence) {
        text += render_input(*test.evidence, screen) + render_findings(*test.evidence, screen);
    }
    const auto suggest = [&](const std::string& label, Strings command, const std::string& flag) {
        if (command.empty()) return;
        const std::string& name = problem.tests[index];
        append(command, name.starts_with('-') ? Strings{flag + "=" + name} : Strings{flag, name});
        text += fmt::format("  {} {}\n", screen.paint(Tone::dim, label), shell_command(command));
    };
    suggest("repeat:", result.repeat_command, "--test");
    const bool is_large = test.evidence && test.evidence->input_size > 200;
    if (is_large && test.verdict != Verdict::TLE && test.verdict != Verdict::JE)
        suggest("shrink:", result.shrink_command, "--from");
    return text;
}

std::string render_surprises(const ProblemReport& problem, const SolutionResult& result,
                             const Screen& screen) {
    const std::string subject = "\n" + screen.paint(Tone::bold, result.name + ":") + " ";
    if (!result.not_judged.empty()) {
        const bool is_short = !contains(result.not_judged, '\n');
        return subject + screen.paint(Tone::warning, "skipped") +
               (is_short ? ", " + printable(result.not_judged) + "\n"
                         : "\n" + render_block(result.not_judged, 2, 10));
    }
    if (result.total.as_expected) return "";
    if (!result.compile_error.empty()) {
        return subject + screen.paint(Tone::bad, "CE") + ", it does not compile\n" +
               render_block(result.compile_error, 2, screen.width > 0 ? 12 : 40);
    }
    std::string text;
    for (const std::string& miss : missed_scores(problem, result)) text += subject + printable(miss) + "\n";
    std::set<std::size_t> shown;
    Strings passed;
    for (std::size_t i = 0; i < result.subtasks.size(); ++i) {
        const Tally& subtask = result.subtasks[i];
        if (subtask.as_expected) continue;
        const auto test = subtask.test_to_explain();
        if (!test) {
            passed.push_back(problem.subtasks[i].name);
        } else if (shown.size() < max_tests_shown && shown.insert(*test).second) {
            text += render_failed_test(problem, result, *test, expected_in(result, i), screen);
        }
    }
    if (passed.empty()) return text;
    return text + subject +
           printable(fmt::format("passed every test of {}, expected {}", join(passed, ", "),
                                 describe_expectation(problem.subtasks, result.expectation))) +
           "\n";
}

std::string render_problem(const ProblemReport& problem, const Screen& screen) {
    const std::string title = problem.title.empty() ? problem.name : problem.name + ": " + problem.title;
    std::string text = fmt::format("{}  {}\n\n", screen.paint(Tone::bold, title),
                                   screen.paint(Tone::dim, "[" + describe_limits(problem) + "]"));
    text += render_wrapped_table(score_table(problem), screen);
    for (const SolutionResult& result : problem.results) text += render_surprises(problem, result, screen);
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

}  // namespace

std::string render_terminal(const Report& report, const Screen& screen) {
    std::string text = report.is_class() ? render_standings(report, screen) : "";
    for (std::size_t i = 0; i < report.problems.size() && !report.is_class(); ++i)
        text += render_problem(report.problems[i], screen);
    if (report.changes) text += render_changes(*report.changes, screen);
    for (const std::string& note : report.notes)
        text += screen.paint(Tone::warning, "note:") + " " + printable(note) + "\n";
    return text + screen.paint(report.ok() ? Tone::good : Tone::bad, summary_line(report)) + "\n";
}

}  // namespace grader::report
