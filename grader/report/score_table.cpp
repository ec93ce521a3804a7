#include "report/score_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/printable.hpp"
#include "model/objective.hpp"
#include "model/standings.hpp"

namespace grader::report {
namespace {

// The folder that all the solutions are in says nothing about any of them.
std::size_t shared_folder_length(const std::vector<SolutionResult>& results) {
    if (results.size() < 2) return 0;
    std::string_view shared = results.front().name;
    for (const SolutionResult& result : results) {
        while (!result.name.starts_with(shared)) shared.remove_suffix(1);
    }
    return shared.rfind('/') + 1;
}

Cell subtask_cell(const Subtask& subtask, const Tally& tally) {
    if (tally.verdict == Verdict::SKIP) return {"-", Tone::dim};
    if (tally.verdict == Verdict::JE) return {"JE", tone_of(tally.verdict)};
    const std::string amount = tally.complete || tally.verdict != Verdict::AC
                                   ? format_points(tally.score)
                                   : fmt::format("on {} of {}", tally.tests_run, subtask.tests.size());
    return {fmt::format("{:<3} {}", name_of(tally.verdict), amount), tone_of(tally.verdict)};
}

std::string total_of(const Standing& standing) {
    if (!standing.has_mark()) return "-";
    if (!standing.is_scaled()) return format_points(standing.mark);
    return fmt::format("{} ({} of {})", format_points(standing.score), format_points(standing.mark),
                       format_points(standing.max_mark));
}

Row result_row(const ProblemReport& problem, const SolutionResult& result, std::size_t hidden_prefix) {
    const Tally& total = result.total;
    Row row{{result.name.substr(hidden_prefix)}};
    for (std::size_t i = 0; i < problem.subtasks.size(); ++i)
        row.push_back(subtask_cell(problem.subtasks[i], result.subtasks[i]));
    const bool ran = total.tests_run > 0;
    const bool scored = std::ranges::any_of(result.subtasks, &Tally::complete);
    const std::string time =
        total.time > result.time_limit ? ">" + format_time(result.time_limit) : format_time(total.time);
    // A request that was refused leaves no trace in what was measured.
    const bool ran_out = contains_by(result.tests, &TestResult::verdict, Verdict::MLE);
    const std::string memory =
        ran_out ? ">" + format_size(problem.limits.memory + result.extra_memory) : format_size(total.memory);
    row.push_back({scored && total.verdict != Verdict::SKIP && total.verdict != Verdict::JE
                       ? format_points(total.score)
                       : "-",
                   Tone::bold, true});
    row.push_back({ran ? time : "-", Tone::plain, true});
    row.push_back({ran ? memory : "-", Tone::plain, true});
    const std::string origin = result.cached() ? " (cached)" : "";
    if (total.verdict == Verdict::SKIP) {
        row.push_back({"skipped", Tone::warning});
    } else {
        row.push_back(total.as_expected ? Cell{"yes" + origin} : Cell{"NO" + origin, Tone::bad});
    }
    return row;
}

std::vector<Row> objective_table(const ProblemReport& problem) {
    std::vector<Row> rows{heading({"Solution", "Scored", "Sum", "Relative", "Time", "Memory"})};
    for (const SolutionResult& result : problem.results) {
        const Objective objective = objective_of(result, problem.goal);
        const bool has_best =
            std::ranges::any_of(result.tests, [](const TestResult& test) { return test.best.has_value(); });
        rows.push_back(
            {{result.name},
             {fmt::format("{} of {}", objective.scored, objective.inputs), tone_of(result.total.verdict)},
             {objective.scored > 0 ? format_raw_score(objective.sum) : "-", Tone::bold},
             {has_best ? fmt::format("{:.2f}%", std::floor(objective.relative * 1e4 + 1e-6) / 100) : "-"},
             {format_time(result.total.time)},
             {format_size(result.total.memory)}});
    }
    return rows;
}

// "a.cpp: WA, passed 2 of 3 tests"
std::string describe_attempt(const ProblemReport& problem, const SolutionResult& result) {
    const std::string subject = result.name + ": ";
    if (result.total.verdict == Verdict::CE) return subject + "CE";
    if (result.total.verdict == Verdict::SKIP) return subject + "not judged";
    const Objective objective = objective_of(result, problem.goal);
    if (problem.goal != Goal::none)
        return fmt::format("{}{} on {} of {}, to be {}", subject,
                           objective.scored > 0 ? format_raw_score(objective.sum) : "no score",
                           objective.scored, count_of(objective.inputs, "input"),
                           problem.goal == Goal::minimise ? "minimised" : "maximised");
    return fmt::format("{}{}, passed {} of {}", subject, name_of(result.total.verdict),
                       std::ranges::count(result.tests, Verdict::AC, &TestResult::verdict),
                       count_of(objective.inputs, "test"));
}

}  // namespace

std::vector<Row> score_table(const ProblemReport& problem) {
    if (problem.goal != Goal::none) return objective_table(problem);
    Row titles{{"Solution", Tone::bold}};
    for (const Subtask& subtask : problem.subtasks) {
        titles.push_back(
            {fmt::format("{} ({})", clip(subtask.name, 60), format_points(subtask.points)), Tone::bold});
    }
    append(titles, {{"Score", Tone::bold, true},
                    {"Time", Tone::bold, true},
                    {"Memory", Tone::bold, true},
                    {"Expected", Tone::bold}});
    std::vector<Row> rows{titles};
    const std::size_t hidden_prefix = shared_folder_length(problem.results);
    for (const SolutionResult& result : problem.results)
        rows.push_back(result_row(problem, result, hidden_prefix));
    // Nothing is expected of a student.
    if (!problem.results.empty() && !problem.results.front().student.empty()) {
        for (Row& row : rows) row.pop_back();
    }
    return rows;
}

std::vector<Row> scoreboard(const Report& report) {
    Strings names{"Rank", "Student"};
    for (const std::string& title : score_titles(report))
        names.push_back(names.size() == 2 ? "Total" : clip(title, 100));
    std::vector<Row> rows{heading(names)};
    for (const Standing& standing : rank_students(report)) {
        Row& row = rows.emplace_back(
            Row{{standing.has_mark() ? std::to_string(standing.rank) : "-", Tone::plain, true},
                {standing.label + (standing.is_late ? " (late)" : "")},
                {total_of(standing), Tone::bold, true}});
        for (std::size_t i = 0; i < report.problems.size(); ++i) {
            const std::vector<Subtask>& subtasks = report.problems[i].subtasks;
            const SolutionResult* result = standing.results[i];
            for (std::size_t at = 0; at < subtasks.size(); ++at)
                row.push_back(subtask_cell(subtasks[at], result != nullptr ? result->subtasks[at] : Tally{}));
        }
    }
    return rows;
}

std::string meaning_of(Verdict verdict) {
    switch (verdict) {
        case Verdict::AC: return "Correct";
        case Verdict::PC: return "Partly correct";
        case Verdict::WA: return "Wrong answer";
        case Verdict::TLE: return "Too slow";
        case Verdict::MLE: return "Too much memory";
        case Verdict::OLE: return "Too much output";
        case Verdict::RE: return "Runtime error";
        case Verdict::CE: return "Does not compile";
        case Verdict::JE: return "The judge failed";
        default: return "Not judged";
    }
}

std::string trouble_with(const SolutionResult& result) {
    if (result.total.verdict == Verdict::JE && result.total.deciding_test)
        return "JE: " + first_line(result.tests[*result.total.deciding_test].message);
    for (const std::string& line : split_lines(result.compile_error)) {
        if (contains_text(lowercase(line), "error")) return "CE: " + first_line(line);
    }
    return result.compile_error.empty() ? first_line(result.not_judged)
                                        : "CE: " + first_line(result.compile_error);
}

std::string describe_limits(const ProblemReport& problem) {
    Strings others;
    for (const SolutionResult& result : problem.results) {
        if (result.time_limit != problem.limits.time)
            add_new(others, result.language + " " + format_time(result.time_limit));
    }
    return fmt::format("{}{}, {}, {}", format_time(problem.limits.time),
                       others.empty() ? "" : " (" + join(others, ", ") + ")",
                       format_size(problem.limits.memory), count_of(problem.tests.size(), "test"));
}

std::string expected_in(const SolutionResult& result, std::size_t subtask) {
    Expectation own = result.expectation;
    if (!own.subtasks.empty()) own.overall = own.subtasks[subtask];
    own.subtasks.clear();
    return describe_expectation({}, own);
}

std::string summary_line(const Report& report) {
    std::size_t judged = 0;
    std::size_t missed = 0;
    std::size_t skipped = 0;
    Strings attempts;
    for (const ProblemReport& problem : report.problems) {
        for (const SolutionResult& result : problem.results) {
            ++(result.total.verdict == Verdict::SKIP ? skipped : judged);
            if (problem.is_contestants || problem.goal != Goal::none)
                attempts.push_back(describe_attempt(problem, result));
            missed += result.total.as_expected ? 0 : 1;
        }
    }
    std::string line = judged == 0 ? "Nothing was judged"
                       : missed == 0
                           ? count_of(judged, "solution") + " as expected"
                           : fmt::format("{} of {} not as expected", missed, count_of(judged, "solution"));
    if (judged > 0 && attempts.size() == judged + skipped) line = printable(join(attempts, "; "));
    if (report.is_class()) {
        const std::vector<Standing> standings = rank_students(report);
        const auto unsettled = std::ranges::count(standings, Marking::unsettled, &Standing::marking);
        line = "Judged " + count_of(judged, "solution") + " of " + count_of(standings.size(), "student") +
               (missed > 0 ? fmt::format(", {} not as expected", missed) : "") +
               (unsettled > 0 ? fmt::format(", {} without a mark", unsettled) : "");
    }
    if (report.shard)
        line = fmt::format("Shard {}/{}: grader merge gives the scores", report.shard->index,
                           report.shard->count);
    if (report.lost_points()) line += ", points lost since the baseline";
    if (skipped > 0 && !report.shard && !report.is_class()) line += fmt::format(", {} skipped", skipped);
    if (!report.errors.empty()) line += ", " + count_of(report.errors.size(), "error");
    return line + ".";
}

}  // namespace grader::report
