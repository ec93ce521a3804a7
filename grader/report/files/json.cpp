#include "report/files/json.hpp"

#include <array>

#include "model/standings.hpp"
#include "report/files/json_values.hpp"

namespace grader::report {
namespace {

using namespace json_values;

Json verdicts_json(const Verdicts& verdicts) {
    Json names = Json::array();
    for (const Verdict verdict : verdicts) names.push_back(name_of(verdict));
    return names;
}

Json expectation_json(const Expectation& expectation) {
    Json json{{"stated", expectation.is_stated}, {"overall", verdicts_json(expectation.overall)}};
    for (const Verdicts& allowed : expectation.subtasks) json["subtasks"].push_back(verdicts_json(allowed));
    for (const TestRule& rule : expectation.rules) {
        json["rules"].push_back({{"scope", text(rule.scope)},
                                 {"tests", rule.tests},
                                 {"permitted", verdicts_json(rule.permitted)},
                                 {"required", verdicts_json(rule.required)},
                                 {"message", text(rule.message)}});
    }
    for (const ScoreRange& range : expectation.subtask_scores) {
        json["subtask_scores"].push_back(
            {{"subtask", text(range.subtask)}, {"min", points(range.min)}, {"max", points(range.max)}});
    }
    if (expectation.min_score) json["min_score"] = points(*expectation.min_score);
    if (expectation.max_score) json["max_score"] = points(*expectation.max_score);
    if (expectation.groups_must_accept) json["groups_must_accept"] = true;
    return json;
}

Json group_json(const TestGroup& group) {
    return {{"name", text(group.name)},
            {"first_test", group.first_test},
            {"end_test", group.end_test},
            {"mode", group_mode_names[static_cast<std::size_t>(group.mode)]},
            {"accepts", group_acceptance_names[static_cast<std::size_t>(group.accepts)]},
            {"stops_at_failure", group.stops_at_failure},
            {"ignored", group.is_ignored},
            {"test_score", group.test_score},
            {"reject_score", group.reject_score},
            {"min_score", group.min_score},
            {"max_score", group.max_score}};
}

Json problem_json(const ProblemReport& problem) {
    Json json{{"name", text(problem.name)},
              {"title", text(problem.title)},
              {"time_limit_ms", milliseconds(problem.limits.time)},
              {"memory_limit_mib", static_cast<double>(problem.limits.memory) / mib},
              {"tests", texts(problem.tests)}};
    if (!problem.hidden_tests.empty()) json["hidden_tests"] = problem.hidden_tests;
    if (const auto& rounding = problem.rounding) {
        json["rounding"] = {{"decimals", rounding->decimals},
                            {"mode", rounding_mode_names[static_cast<std::size_t>(rounding->mode)]}};
    }
    for (const Subtask& subtask : problem.subtasks) {
        json["subtasks"].push_back({{"name", text(subtask.name)},
                                    {"points", points(subtask.points)},
                                    {"scoring", name_of(subtask.scoring)},
                                    {"tests", subtask.tests},
                                    {"weights", subtask.weights},
                                    {"partial_is_enough", subtask.partial_is_enough},
                                    {"requires", subtask.required}});
        for (const TestGroup& group : subtask.groups)
            json["subtasks"].back()["groups"].push_back(group_json(group));
    }
    return json;
}

Json excerpt_json(const Excerpt& excerpt) {
    return {
        {"line", excerpt.line},          {"column", excerpt.column}, {"first_line", excerpt.first_line},
        {"lines", texts(excerpt.lines)}, {"marker", excerpt.marker}, {"reaches_end", excerpt.reaches_end}};
}

Json test_json(const std::string& name, const TestResult& test) {
    Json json{{"name", text(name)},
              {"verdict", name_of(test.verdict)},
              {"time_ms", milliseconds(test.time)},
              {"wall_ms", milliseconds(test.wall_time)},
              {"memory_kib", test.memory / kib},
              {"message", text(test.message)},
              {"credit", static_cast<double>(test.credit) / full_credit},
              {"cached", test.cached}};
    if (test.input_size) json["input_bytes"] = *test.input_size;
    if (!test.evidence) return json;
    json["input_bytes"] = test.evidence->input_size;
    if (!test.evidence->input.empty()) json["input"] = text(test.evidence->input);
    if (!test.evidence->output.empty()) json["output"] = text(test.evidence->output);
    if (!test.evidence->dialogue.empty()) json["dialogue"] = text(test.evidence->dialogue);
    if (!test.evidence->error_output.empty()) json["stderr"] = text(test.evidence->error_output);
    if (const auto& diagnosis = test.evidence->diagnosis) json["diagnosis"] = diagnosis_json(*diagnosis);
    if (test.evidence->found.line > 0) {
        json["expected"] = excerpt_json(test.evidence->expected);
        json["found"] = excerpt_json(test.evidence->found);
    }
    return json;
}

void add_tally(Json& json, const Tally& tally) {
    json.update({{"verdict", name_of(tally.verdict)},
                 {"score", points(tally.score)},
                 {"max_score", points(tally.max_score)},
                 {"as_expected", tally.as_expected},
                 {"complete", tally.complete},
                 {"time_ms", milliseconds(tally.time)},
                 {"memory_kib", tally.memory / kib}});
}

Json result_json(const ProblemReport& problem, const SolutionResult& result) {
    Json json{{"problem", text(problem.name)}, {"solution", text(result.name)}};
    add_tally(json, result.total);
    if (!result.student.empty()) {
        json.update({{"student", text(result.student)},
                     {"student_id", text(result.student_id)},
                     {"late", result.is_late},
                     {"assumed", texts(result.assumed)}});
        if (result.absence != Absence::none)
            json["absence"] = absence_names[static_cast<std::size_t>(result.absence)];
    }
    json.update({{"file", text(result.file)},
                 {"language", text(result.language)},
                 {"expectation", expectation_json(result.expectation)},
                 {"command", texts(result.repeat_command)},
                 {"time_limit_ms", milliseconds(result.time_limit)},
                 {"cached", result.cached()},
                 {"message", text(result.compile_error + result.not_judged)},
                 {"subtasks", Json::array()},
                 {"tests", Json::array()}});
    if (result.extra_memory > 0) json["extra_memory_mib"] = result.extra_memory / mib;
    for (std::size_t i = 0; i < problem.subtasks.size(); ++i) {
        add_tally(json["subtasks"].emplace_back(Json{{"name", text(problem.subtasks[i].name)}}),
                  result.subtasks[i]);
    }
    Json& tests = json["tests"];
    for (std::size_t i = 0; i < problem.tests.size(); ++i) {
        if (result.tests[i].selected) tests.push_back(test_json(problem.tests[i], result.tests[i]));
    }
    for (std::size_t i = 0; i < problem.tests.size(); ++i) {
        if (result.tests[i].lacks_answer)
            json["unanswered"].push_back(test_json(problem.tests[i], result.tests[i]));
    }
    if (result.is_debug) json.update({{"debug", true}, {"warnings", text(result.warnings)}});
    return json;
}

Json changes_json(const std::vector<Change>& changes) {
    constexpr std::array kinds{"other", "better", "worse", "lost_points"};
    Json list = Json::array();
    for (const Change& change : changes) {
        list.push_back({{"problem", text(change.problem)},
                        {"solution", text(change.solution)},
                        {"kind", kinds.at(static_cast<std::size_t>(change.kind))},
                        {"message", text(change.message)}});
    }
    return list;
}

}  // namespace

std::string render_json(const Report& report) {
    Json json{{"version", 1},
              {"ok", report.ok()},
              {"isolation",
               {{"landlock", report.isolation.landlock_abi},
                {"seccomp", report.isolation.seccomp},
                {"not_enforced", report.isolation.gaps}}},
              {"errors", errors_json(report.errors)},
              {"notes", texts(report.notes)},
              {"all", report.skipped_nothing},
              {"problems", Json::array()},
              {"results", Json::array()}};
    if (const auto& shard = report.shard)
        json["shard"] = {
            {"index", shard->index}, {"count", shard->count}, {"fingerprint", shard->fingerprint}};
    if (report.changes) json["changes"] = changes_json(*report.changes);
    for (const Standing& standing : rank_students(report)) {
        json["standings"].push_back(
            {{"rank", standing.rank},
             {"student", text(standing.student)},
             {"id", text(standing.id)},
             {"late", standing.is_late},
             {"score", standing.marking == Marking::unsettled ? Json() : points(standing.score)},
             {"mark", standing.has_mark() ? points(standing.mark) : Json()}});
        if (!standing.withheld.empty()) json["standings"].back()["withheld"] = text(standing.withheld);
    }
    for (const ProblemReport& problem : report.problems) {
        json["problems"].push_back(problem_json(problem));
        for (const SolutionResult& result : problem.results)
            json["results"].push_back(result_json(problem, result));
    }
    return dump(json);
}

}  // namespace grader::report
