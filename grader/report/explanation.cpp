#include "report/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/printable.hpp"
#include "report/evidence.hpp"
#include "report/score_table.hpp"

namespace grader::report {
namespace {

constexpr std::size_t max_misses = 3;

std::string describe_test(const SolutionResult& result, std::size_t index, const std::string& name) {
    const TestResult& test = result.tests[index];
    std::string text = render_block(test.message, 2, 10);
    if (test.evidence) text += render_input(*test.evidence, {}) + render_findings(*test.evidence, {});
    const std::string command = repeat_test(result, name);
    return command.empty() ? text : text + "  repeat: " + command + "\n";
}

}  // namespace

Explanation explain_subtask(const ProblemReport& problem, const SolutionResult& result, std::size_t subtask) {
    const Tally& tally = result.subtasks[subtask];
    const std::string expected = tally.as_expected ? "" : ", expected " + expected_in(result, subtask);
    if (!result.compile_error.empty())
        return {printable("CE" + expected), render_block(result.compile_error, 2, 30)};
    if (tally.verdict == Verdict::SKIP)
        return {printable("no test ran" + expected), render_block(result.not_judged, 2, 10)};
    const auto index = tally.test_to_explain();
    if (!index)
        return {printable(fmt::format("{} on subtask {}{}", name_of(tally.verdict),
                                      problem.subtasks[subtask].name, expected))};
    const std::string& test = problem.tests[*index];
    return {printable(fmt::format("{} on test {}{}", name_of(result.tests[*index].verdict), test, expected)),
            describe_test(result, *index, test)};
}

std::optional<Explanation> explain_total_miss(const ProblemReport& problem, const SolutionResult& result) {
    if (result.total.as_expected || !std::ranges::all_of(result.subtasks, &Tally::as_expected))
        return std::nullopt;
    return Explanation{printable(fmt::format("{} with {} points, expected {}", name_of(result.total.verdict),
                                             format_points(result.total.score),
                                             describe_expectation(problem.subtasks, result.expectation)))};
}

std::vector<Explanation> explain_misses(const ProblemReport& problem, const SolutionResult& result) {
    if (const auto miss = explain_total_miss(problem, result)) return {*miss};
    std::vector<Explanation> misses;
    std::set<std::optional<std::size_t>> explained;
    for (std::size_t i = 0; i < result.subtasks.size() && misses.size() < max_misses; ++i) {
        const Tally& tally = result.subtasks[i];
        if (!tally.as_expected && explained.insert(tally.test_to_explain()).second)
            misses.push_back(explain_subtask(problem, result, i));
    }
    return misses;
}

std::string repeat_test(const SolutionResult& result, const std::string& test) {
    Strings command = result.repeat_command;
    if (command.empty()) return "";
    append(command, test.starts_with('-') ? Strings{"--test=" + test} : Strings{"--test", test});
    return shell_command(command);
}

Strings notes_of(const Report& report) {
    Strings notes = report.notes;
    if (report.shard) notes.push_back(summary_line(report));
    return notes;
}

std::string describe_kind(Change::Kind kind) {
    constexpr std::array words{"changed", "better", "worse", "lost points"};
    return words.at(static_cast<std::size_t>(kind));
}

}  // namespace grader::report
