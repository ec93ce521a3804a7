#include "report/html/data.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/printable.hpp"
#include "model/standings.hpp"
#include "report/explanation.hpp"
#include "report/score_table.hpp"

namespace grader::report {
namespace {

using Json = nlohmann::json;

// How many tests of one solution keep their text. It bounds the page when thousands of them fail.
struct Allowance {
    std::size_t messages;
    std::size_t evidence;
};

Allowance allowance_in(const Report& report) {
    std::size_t results = 1;
    for (const ProblemReport& problem : report.problems) results += problem.results.size();
    return {std::max<std::size_t>(50, 50'000 / results), std::max<std::size_t>(5, 2'000 / results)};
}

std::string block(std::string_view text) {
    return printable_lines(clip(text, 8000));
}

Json rows_json(const std::vector<Row>& rows) {
    Json table = Json::array();
    for (const Row& row : rows) {
        Strings cells;
        for (const Cell& cell : row) cells.push_back(printable(cell.text));
        table.push_back(cells);
    }
    return table;
}

Json excerpt_json(const Excerpt& excerpt) {
    Json lines = Json::array();
    std::int64_t number = excerpt.first_line;
    for (const std::string_view line : excerpt.lines) {
        const std::size_t cut = number == excerpt.line ? std::min(excerpt.marker, line.size()) : line.size();
        lines.push_back({{"number", number++},
                         {"same", printable(line.substr(0, cut))},
                         {"rest", printable(line.substr(cut))}});
    }
    if (excerpt.reaches_end && number == excerpt.line) lines.push_back({{"number", number}, {"isEnd", true}});
    return {{"place", excerpt.line}, {"lines", lines}};
}

Json evidence_json(const Evidence& evidence) {
    const bool is_whole = evidence.input_size == static_cast<Bytes>(evidence.input.size());
    Json json{
        {"input", block(evidence.input)},
        {"inputTitle", is_whole ? "Input" : "Input (the start of " + format_size(evidence.input_size) + ")"},
        {"output", block(evidence.output)},
        {"dialogue", block(evidence.dialogue)},
        {"stderr", block(evidence.error_output)}};
    if (evidence.found.line > 0) {
        json["expected"] = excerpt_json(evidence.expected);
        json["found"] = excerpt_json(evidence.found);
    }
    if (const auto& diagnosis = evidence.diagnosis) {
        const std::string place = diagnosis->place.line > 0
                                      ? "\n" + format_place(diagnosis->place) + ":  " + diagnosis->source_line
                                      : "";
        json["diagnosis"] = block(diagnosis->cause + place);
    }
    return json;
}

Json tally_json(const Tally& tally, const std::string& expected) {
    const auto test = tally.test_to_explain();
    return {{"verdict", name_of(tally.verdict)},      {"score", to_double(tally.score)},
            {"maxScore", to_double(tally.max_score)}, {"time", tally.time},
            {"memory", tally.memory / kib},           {"asExpected", tally.as_expected},
            {"expected", printable(expected)},        {"decidingTest", test ? Json(*test) : Json()}};
}

Json details_json(const ProblemReport& problem, const SolutionResult& result, Allowance left) {
    std::vector<bool> decides(result.tests.size());
    for (const Tally& tally : result.subtasks) {
        if (const auto test = tally.test_to_explain()) decides[*test] = true;
    }
    const std::size_t kept_for_failures = left.messages / 2;
    Json details = Json::object();
    for (std::size_t i = 0; i < result.tests.size(); ++i) {
        const TestResult& test = result.tests[i];
        const auto spend = [&](std::size_t& allowance) {
            if (allowance == 0) return static_cast<bool>(decides[i]);
            --allowance;
            return true;
        };
        const bool passed = test.verdict == Verdict::AC;
        if (test.message.empty() && !test.evidence) {
            // The page takes a failure without an entry for one that was cut.
            if (!passed && test.verdict != Verdict::SKIP) details[std::to_string(i)] = false;
            continue;
        }
        // Thousands of passed tests with a checker's "ok" must not use up the room for failures.
        if (passed && left.messages <= kept_for_failures) continue;
        if (!spend(left.messages)) continue;
        Json& detail = details[std::to_string(i)] = {{"message", block(test.message)}};
        if (passed || !test.evidence) continue;
        if (!spend(left.evidence)) {
            detail["isCut"] = true;
            continue;
        }
        detail["evidence"] = evidence_json(*test.evidence);
        detail["repeat"] = repeat_test(result, problem.tests[i]);
    }
    return details;
}

Json result_json(const ProblemReport& problem, const SolutionResult& result, const Allowance& allowance) {
    // Tests go in columns, at about ten bytes each. A verdict is a digit that indexes "verdictNames".
    std::string verdicts;
    std::vector<std::int64_t> times;
    std::vector<std::int64_t> memories;
    for (const TestResult& test : result.tests) {
        verdicts += static_cast<char>('0' + static_cast<int>(test.verdict));
        times.push_back(test.time);
        memories.push_back(test.memory / kib);
    }
    Json subtasks = Json::array();
    for (std::size_t i = 0; i < result.subtasks.size(); ++i)
        subtasks.push_back(tally_json(result.subtasks[i], expected_in(result, i)));
    return {{"name", printable(result.name)},
            {"language", printable(result.language)},
            {"timeLimit", result.time_limit},
            {"cached", result.cached()},
            {"assumed", printable(join(result.assumed, "; "))},
            {"message", block(result.compile_error + result.not_judged)},
            {"total", tally_json(result.total, describe_expectation(problem.subtasks, result.expectation))},
            {"subtasks", std::move(subtasks)},
            {"verdicts", verdicts},
            {"time", times},
            {"memory", memories},
            {"details", details_json(problem, result, allowance)}};
}

// Empty unless the size of every test that ran is known.
std::vector<Bytes> input_sizes(const ProblemReport& problem) {
    std::vector<Bytes> sizes(problem.tests.size());
    for (const SolutionResult& result : problem.results) {
        for (std::size_t i = 0; i < result.tests.size(); ++i) {
            const TestResult& test = result.tests[i];
            if (!test.input_size && test.verdict != Verdict::SKIP) return {};
            sizes[i] = test.input_size.value_or(sizes[i]);
        }
    }
    return sizes;
}

Json problem_json(const ProblemReport& problem, const Allowance& allowance) {
    Strings tests;
    for (const std::string& test : problem.tests) tests.push_back(printable(test));
    Json subtasks = Json::array();
    for (const Subtask& subtask : problem.subtasks)
        subtasks.push_back({{"name", printable(subtask.name)}, {"tests", subtask.tests}});
    Json results = Json::array();
    for (const SolutionResult& result : problem.results)
        results.push_back(result_json(problem, result, allowance));
    return {{"name", printable(problem.name)},
            {"title", printable(problem.title)},
            {"limits", printable(describe_limits(problem))},
            {"timeLimit", problem.limits.time},
            {"memoryLimit", problem.limits.memory / kib},
            {"table", rows_json(score_table(problem))},
            {"tests", tests},
            {"inputSizes", input_sizes(problem)},
            {"subtasks", std::move(subtasks)},
            {"results", std::move(results)}};
}

Json scoreboard_json(const Report& report) {
    Json students = Json::array();
    for (const Standing& standing : rank_students(report)) {
        Json& indexes = students.emplace_back(Json::array());
        for (std::size_t i = 0; i < report.problems.size(); ++i) {
            const SolutionResult* result = standing.results[i];
            indexes.push_back(result != nullptr ? Json(result - report.problems[i].results.data()) : Json());
        }
    }
    return {{"table", rows_json(scoreboard(report))}, {"results", students}};
}

}  // namespace

std::string page_data(const Report& report) {
    Json json{{"ok", report.ok()}, {"summary", summary_line(report)}};
    for (const char* list : {"verdictNames", "problems", "errors", "notes"}) json[list] = Json::array();
    for (int verdict = 0; verdict <= static_cast<int>(Verdict::SKIP); ++verdict)
        json["verdictNames"].push_back(name_of(static_cast<Verdict>(verdict)));
    const Allowance allowance = allowance_in(report);
    for (const ProblemReport& problem : report.problems)
        json["problems"].push_back(problem_json(problem, allowance));
    for (const Diagnostic& error : report.errors) {
        json["errors"].push_back({{"place", printable(format_place(error.place))},
                                  {"message", printable(error.message)},
                                  {"detail", block(error.detail)}});
    }
    for (const std::string& note : report.notes) json["notes"].push_back(printable(note));
    if (!report.isolation.gaps.empty())
        json["notes"].push_back(printable("Not enforced: " + join(report.isolation.gaps, "; ")));
    if (report.is_class()) json["scoreboard"] = scoreboard_json(report);
    if (report.changes) {
        Json& changes = json["changes"] = Json::array();
        for (const Change& change : *report.changes) {
            changes.push_back({{"problem", printable(change.problem)},
                               {"solution", printable(change.solution)},
                               {"kind", describe_kind(change.kind)},
                               {"message", printable(change.message)}});
        }
    }
    return replace_all(json.dump(), "<", "\\u003c");
}

}  // namespace grader::report
