#include "report/html/data.hpp"

#include <algorithm>

#include "base/printable.hpp"
#include "embedded/page_script.hpp"
#include "embedded/report_template.hpp"
#include "model/objective.hpp"
#include "report/crash.hpp"
#include "report/explanation.hpp"
#include "report/files/json_fields.hpp"
#include "report/html/document.hpp"
#include "report/html/pages.hpp"
#include "report/html/shared_outputs.hpp"
#include "report/score_table.hpp"

namespace grader::report {
namespace {

using json_values::Json;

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

// With the fields that it has in the JSON report, and printable text.
Json page_json(const auto& value) {
    return json_values::Writer(text_block).of(value);
}

Json rows_json(const std::vector<Row>& rows) {
    const auto text_of = [](const Cell& cell) { return printable(cell.text); };
    return transformed(rows, [&](const Row& row) { return transformed(row, text_of); });
}

Json excerpt_view(const Excerpt& excerpt, const char* heading, const char* tone) {
    Json lines = Json::array();
    std::int64_t number = excerpt.first_line;
    for (const std::string_view line : excerpt.lines) {
        const std::size_t cut = number == excerpt.line ? std::min(excerpt.marker, line.size()) : line.size();
        lines.push_back({{"is_place", number == excerpt.line},
                         {"number", number++},
                         {"same", printable(line.substr(0, cut))},
                         {"rest", printable(line.substr(cut))}});
    }
    if (excerpt.reaches_end && number == excerpt.line)
        lines.push_back({{"is_place", true}, {"number", number}, {"is_end", true}});
    return {{"heading", heading}, {"tone", tone}, {"lines", lines}};
}

Json tally_json(const Tally& tally, const std::string& expected) {
    Json json = page_json(tally);
    json.update({{"expected", printable(expected)}, {"decidingTest", page_json(tally.test_to_explain())}});
    return json;
}

Json details_json(const ProblemReport& problem, const SolutionResult& result, Allowance left) {
    std::vector<bool> decides(result.tests.size());
    for (const Tally& tally : result.subtasks) {
        if (const auto test = tally.test_to_explain()) decides[*test] = true;
    }
    const std::size_t kept_for_failures = left.messages / 2;
    // Not the ordered kind, which would search through all the tests for each.
    nlohmann::json details = nlohmann::json::object();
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
        nlohmann::json& detail = details[std::to_string(i)] = {{"message", text_block(test.message)}};
        if (passed || !test.evidence) continue;
        if (!spend(left.evidence)) {
            detail["isCut"] = true;
            continue;
        }
        detail["evidence"] =
            evidence_view(*test.evidence, "Found", result.student.empty() ? "Expected" : "Answer");
        detail["crash"] = printable(cause_of_crash(test));
        detail["repeat"] = repeat_test(result, problem.tests[i]);
    }
    return details;
}

Json sources_json(const SolutionResult& result) {
    Json files = Json::array();
    for (const SourceText& source : result.sources)
        files.push_back({{"name", printable(source.name)},
                         {"text", printable_lines(source.text)},
                         {"faults", Json::array()}});
    if (files.empty()) return files;
    if (const auto place = line_of_compile_error(result)) files[place->file]["faults"].push_back(place->line);
    for (const TestResult& test : result.tests) {
        if (const auto place = line_of_crash(test, result.sources))
            files[place->file]["faults"].push_back(place->line);
    }
    return files;
}

Json shared_outputs_json(const ProblemReport& problem) {
    constexpr std::size_t most_groups = 12;
    Json groups = Json::array();
    for (const auto& [results, tests] : find_shared_outputs(problem)) {
        if (groups.size() == most_groups) break;
        const TestResult& example = problem.results[results.front()].tests[tests.front()];
        groups.push_back({{"results", results},
                          {"tests", tests},
                          {"message", text_block(example.message)},
                          {"evidence", evidence_view(*example.evidence, "Their output", "Answer")}});
    }
    return groups;
}

// Null without a scorer.
Json scores_json(const ProblemReport& problem, const SolutionResult& result) {
    if (problem.goal == Goal::none) return {};
    const auto shown = [](std::optional<RawScore> score) {
        return score ? format_raw_score(*score) : "none";
    };
    Json scores = Json::array();
    for (std::size_t i = 0; i < result.tests.size(); ++i) {
        const TestResult& test = result.tests[i];
        if (!test.selected) continue;
        scores.push_back(
            {{"test", i},
             {"text",
              shown(test.objective) + ", best " + shown(test.best) + ", before " + shown(test.previous)},
             {"relative", relative_score(test.objective, test.best, problem.goal)},
             {"before",
              test.previous ? Json(relative_score(test.previous, test.best, problem.goal)) : Json()}});
    }
    return scores;
}

Json result_json(const ProblemReport& problem, const SolutionResult& result, const Allowance& allowance) {
    // Tests go in columns, at about ten bytes each. A verdict is a digit that indexes "verdictNames".
    std::string verdicts;
    for (const TestResult& test : result.tests)
        verdicts += static_cast<char>('0' + static_cast<int>(test.verdict));
    Json subtasks = Json::array();
    for (std::size_t i = 0; i < result.subtasks.size(); ++i)
        subtasks.push_back(tally_json(result.subtasks[i], expected_in(result, i)));
    return {{"name", printable(result.name)},
            {"language", printable(result.language)},
            {"timeLimit", result.time_limit},
            {"cached", result.cached()},
            {"assumed", printable(join(result.assumed, "; "))},
            {"student", printable(result.student)},
            {"adjustments", page_json(transformed(adjustments_of(result), describe_adjustment))},
            {"sources", sources_json(result)},
            {"message", text_block(result.compile_error + result.not_judged)},
            {"total", tally_json(result.total, describe_expectation(problem.subtasks, result.expectation))},
            {"subtasks", std::move(subtasks)},
            {"verdicts", verdicts},
            {"scores", scores_json(problem, result)},
            {"time", transformed(result.tests, &TestResult::time)},
            {"memory", transformed(result.tests, [](const TestResult& test) { return test.memory / kib; })},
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
    Json json = page_json(problem);
    json.update({{"limits", printable(describe_limits(problem))},
                 {"timeLimit", problem.limits.time},
                 {"memoryLimit", problem.limits.memory / kib},
                 {"table", rows_json(score_table(problem))},
                 {"inputSizes", input_sizes(problem)}});
    json["results"] =
        transformed(problem.results, [&](const auto& one) { return result_json(problem, one, allowance); });
    return json;
}

Json scoreboard_json(const Report& report) {
    Json students = Json::array();
    Json marks = Json::array();
    Points full_mark = 0;
    for (const Standing& standing : rank_students(report)) {
        if (standing.has_mark()) marks.push_back(to_double(standing.mark));
        full_mark = std::max(full_mark, standing.max_mark);
        Json& indexes = students.emplace_back(Json::array());
        for (std::size_t i = 0; i < report.problems.size(); ++i) {
            const SolutionResult* result = standing.results[i];
            indexes.push_back(result != nullptr ? Json(result - report.problems[i].results.data()) : Json());
        }
    }
    return {{"table", rows_json(scoreboard(report))},
            {"results", students},
            {"marks", marks},
            {"fullMark", to_double(full_mark)},
            {"sharedOutputs", transformed(report.problems, shared_outputs_json)}};
}

// The JSON that the scripts in page/ draw. It is private to them, and can stand inside a <script> element.
std::string page_data(const Report& report) {
    Json json{{"ok", report.ok()},
              {"summary", summary_line(report)},
              {"errors", page_json(report.errors)},
              {"changes", page_json(report.changes)},
              {"notes", page_json(report.notes)},
              {"problems", Json::array()}};
    for (int verdict = 0; verdict <= static_cast<int>(Verdict::SKIP); ++verdict)
        json["verdictNames"].push_back(name_of(static_cast<Verdict>(verdict)));
    const Allowance allowance = allowance_in(report);
    for (const ProblemReport& problem : report.problems)
        json["problems"].push_back(problem_json(problem, allowance));
    if (!report.isolation.gaps.empty())
        json["notes"].push_back(printable("Not enforced: " + join(report.isolation.gaps, "; ")));
    if (report.is_class()) json["scoreboard"] = scoreboard_json(report);
    return replace_all(json.dump(), "<", "\\u003c");
}

std::string plain_tables(const Report& report) {
    std::string text = summary_line(report) + "\n\n";
    if (report.is_class()) text += render_table(scoreboard(report), {}) + "\n";
    text += render_errors(report.errors, {});
    for (const ProblemReport& problem : report.problems)
        text += render_block(problem.name, 0, 2) + render_table(score_table(problem), {}) + "\n";
    return text;
}

}  // namespace

std::string text_block(std::string_view text) {
    return printable_lines(clip(text, 8000));
}

Json evidence_view(const Evidence& evidence, const char* found_heading, const char* answer_heading) {
    Json view = page_json(evidence);
    const bool is_whole = evidence.input_size == static_cast<Bytes>(evidence.input.size());
    view["input_title"] =
        is_whole ? "Input" : "Input (the start of " + format_size(evidence.input_size) + ")";
    if (view.erase("expected") + view.erase("found") > 0)
        view["difference"] = {excerpt_view(evidence.expected, answer_heading, "good"),
                              excerpt_view(evidence.found, found_heading, "bad")};
    return view;
}

std::string render_html(const Report& report) {
    return html_document(summary_line(report), embedded::report_template,
                         {{"tables", plain_tables(report)}, {"data", page_data(report)}},
                         embedded::page_script);
}

}  // namespace grader::report
