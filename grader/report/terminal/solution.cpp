#include "report/terminal/terminal.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "base/printable.hpp"
#include "model/missed_scores.hpp"
#include "report/evidence.hpp"
#include "report/score_table.hpp"

namespace grader::report {
namespace {

constexpr std::size_t max_deciding_tests = 3;
constexpr std::size_t max_failures_in_full = 20;

struct ShownTests {
    std::set<std::size_t> as_lines;
    std::map<std::size_t, std::string> in_full;  // with what was expected, if that was missed
};

ShownTests choose_tests(const ProblemReport& problem, const SolutionResult& result, bool every_failure) {
    ShownTests shown{.as_lines = {result.listed_tests.begin(), result.listed_tests.end()}};
    // Under a scorer nothing is skipped, whether or not every failure was asked for.
    const std::size_t most_in_full = problem.goal == Goal::none ? max_failures_in_full : max_deciding_tests;
    for (std::size_t i = 0; i < result.subtasks.size() && shown.in_full.size() < max_deciding_tests; ++i) {
        const auto test = result.subtasks[i].test_to_explain();
        if (test && !result.subtasks[i].as_expected) shown.in_full.emplace(*test, expected_in(result, i));
    }
    for (std::size_t i = 0; i < result.subtasks.size() && every_failure; ++i) {
        for (const std::size_t test :
             result.subtasks[i].as_expected ? Indexes{} : problem.subtasks[i].tests) {
            if (contains(Verdicts{Verdict::AC, Verdict::SKIP}, result.tests[test].verdict)) continue;
            // Beside a verdict that a rule forbids, the others may be what was expected.
            const auto forbidden = result.subtasks[i].forbidden_test;
            const bool is_miss = !forbidden || result.tests[*forbidden].verdict == result.tests[test].verdict;
            if (is_miss && shown.in_full.size() < most_in_full)
                shown.in_full.emplace(test, expected_in(result, i));
            if (!shown.in_full.contains(test)) shown.as_lines.insert(test);
        }
    }
    for (std::size_t i = 0; i < result.tests.size(); ++i) {
        const TestResult& test = result.tests[i];
        if (test.evidence && (test.lacks_answer || result.shows_passes ||
                              (result.is_debug && !test.evidence->error_output.empty())))
            shown.in_full.emplace(i, "");
    }
    if (shown.as_lines.size() == 1 && shown.in_full.contains(*shown.as_lines.begin())) shown.as_lines.clear();
    return shown;
}

Cell verdict_cell(const TestResult& test) {
    return test.lacks_answer ? Cell{"not judged", Tone::warning}
                             : Cell{name_of(test.verdict), tone_of(test.verdict)};
}

// Empty where the verdict tells it.
std::string describe_credit(const TestResult& test) {
    if (test.verdict != Verdict::PC && test.credit == (test.verdict == Verdict::AC ? full_credit : 0))
        return "";
    return format_points(test.credit / (full_credit / (100 * one_point))) + "%";
}

std::string render_test_lines(const ProblemReport& problem, const SolutionResult& result,
                              const ShownTests& shown, const Screen& screen) {
    if (shown.as_lines.empty()) return "";
    std::vector<Row> rows;
    for (const std::size_t index : shown.as_lines) {
        const TestResult& test = result.tests[index];
        Cell verdict = verdict_cell(test);
        if (const std::string credit = describe_credit(test); !credit.empty()) verdict.text += " " + credit;
        const bool follows = problem.is_contestants && shown.in_full.contains(index);
        rows.push_back({{problem.tests[index]},
                        verdict,
                        {format_time(test.time), Tone::plain, true},
                        {format_size(test.memory), Tone::plain, true},
                        {test.lacks_answer ? "no answer"
                         : follows         ? ""
                                           : clip(first_line(test.message), 100),
                         Tone::dim}});
    }
    return "\n" + (problem.results.size() > 1 ? screen.paint(Tone::bold, result.name + ":") + "\n" : "") +
           render_table(rows, screen, 2);
}

std::string render_next_steps(const ProblemReport& problem, const SolutionResult& result,
                              const TestResult& test, const std::string& name, const Screen& screen) {
    std::string text;
    const auto suggest = [&](const std::string& label, Strings command, const std::string& flag) {
        if (command.empty()) return;
        append(command, name.starts_with('-') ? Strings{flag + "=" + name} : Strings{flag, name});
        text += fmt::format("  {} {}\n", screen.paint(Tone::dim, label), shell_command(command));
    };
    if (test.evidence && test.evidence->suggestion)
        text += render_suggestion(*test.evidence->suggestion, screen, problem.is_contestants);
    if (!result.shows_passes || !problem.is_contestants) suggest("repeat:", result.repeat_command, "--test");
    const bool is_large = test.evidence && test.evidence->input_size > 200;
    if (is_large && test.verdict != Verdict::TLE && test.verdict != Verdict::JE)
        suggest("shrink:", result.shrink_command, "--from");
    return text;
}

std::string render_one_test(const ProblemReport& problem, const SolutionResult& result, std::size_t index,
                            const std::string& expected, const Screen& screen) {
    const TestResult& test = result.tests[index];
    const Cell verdict = verdict_cell(test);
    std::string text =
        fmt::format("\n{} {} on test {}{}\n{}", screen.paint(Tone::bold, result.name + ":"),
                    screen.paint(verdict.tone, verdict.text), screen.paint(Tone::bold, problem.tests[index]),
                    expected.empty() || problem.is_contestants ? "" : ", expected " + printable(expected),
                    render_block(test.message, 2, test.verdict == Verdict::JE ? 30 : 10));
    if (const std::string credit = describe_credit(test); !credit.empty())
        text += fmt::format("  {} {}\n", screen.paint(Tone::dim, "credit:"), credit);
    if (test.evidence) {
        const bool is_whole = result.is_debug || result.shows_passes || test.lacks_answer;
        // A pass that is shown for its standard error alone has no copy of its input.
        if (!test.evidence->input.empty() || test.evidence->input_size == 0)
            text += render_input(*test.evidence, screen, result.shows_passes ? Extent::whole : Extent::brief);
        text += render_findings(*test.evidence, screen, is_whole ? Extent::whole : Extent::brief);
    }
    return expected.empty() ? text
                            : text + render_next_steps(problem, result, test, problem.tests[index], screen);
}

// Otherwise the table would show an AC that earns nothing, without a reason.
Strings unpaid_subtasks(const ProblemReport& problem, const SolutionResult& result) {
    Strings lines;
    for (std::size_t i = 0; i < result.subtasks.size(); ++i) {
        const Subtask& subtask = problem.subtasks[i];
        const Tally& tally = result.subtasks[i];
        if (!contains(Verdicts{Verdict::AC, Verdict::PC}, tally.verdict) || tally.score > 0 ||
            subtask.points == 0)
            continue;
        Strings failed;
        for (const std::size_t other : subtask.required) {
            if (result.subtasks[other].verdict != Verdict::AC) failed.push_back(problem.subtasks[other].name);
        }
        if (!failed.empty())
            lines.push_back(subtask.name + " pays nothing, because it requires AC on " + join(failed, ", "));
    }
    return lines;
}

}  // namespace

std::string render_solution(const ProblemReport& problem, const SolutionResult& result, bool every_failure,
                            const Screen& screen) {
    const std::string subject = "\n" + screen.paint(Tone::bold, result.name + ":") + " ";
    if (!result.not_judged.empty()) {
        const bool is_short = !contains(result.not_judged, '\n');
        return subject + screen.paint(Tone::warning, "skipped") +
               (is_short ? ", " + printable(result.not_judged) + "\n"
                         : "\n" + render_block(result.not_judged, 2, 10));
    }
    std::string text = render_compilation(result.name, result.compile_error, result.warnings, screen);
    if (!text.empty()) text.insert(0, "\n");
    if (!result.compile_error.empty()) return result.total.as_expected ? "" : text;

    for (const std::string& miss : result.total.as_expected ? Strings{} : missed_scores(problem, result))
        text += subject + printable(miss) + "\n";
    for (const std::string& line : unpaid_subtasks(problem, result)) text += subject + printable(line) + "\n";
    const ShownTests shown = choose_tests(problem, result, every_failure);
    text += render_test_lines(problem, result, shown, screen);
    for (const auto& [test, expected] : shown.in_full)
        text += render_one_test(problem, result, test, expected, screen);

    Strings passed;
    for (std::size_t i = 0; i < result.subtasks.size(); ++i) {
        if (!result.subtasks[i].as_expected && !result.subtasks[i].test_to_explain())
            passed.push_back(problem.subtasks[i].name);
    }
    if (passed.empty()) return text;
    return text + subject +
           printable(fmt::format("passed every test of {}, expected {}", join(passed, ", "),
                                 describe_expectation(problem.subtasks, result.expectation))) +
           "\n";
}

}  // namespace grader::report
