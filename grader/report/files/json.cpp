#include "report/files/json.hpp"

#include "model/objective.hpp"
#include "model/standings.hpp"
#include "report/files/json_fields.hpp"

namespace grader::report {
namespace {

using namespace json_values;

Json named(const std::string& name, const auto& value) {
    Json json{{"name", text(name)}};
    json.update(json_of(value));
    return json;
}

Json result_json(const ProblemReport& problem, const SolutionResult& result) {
    Json json{{"problem", text(problem.name)}};
    json.update(json_of(result));
    json["message"] = text(result.compile_error + result.not_judged);
    if (problem.goal != Goal::none) {
        const Objective objective = objective_of(result, problem.goal);
        json.update({{"objective", objective.scored > 0 ? json_of(objective.sum) : Json()},
                     {"scored", objective.scored},
                     {"relative", objective.relative}});
    }
    json["subtasks"] = json["tests"] = Json::array();
    for (std::size_t i = 0; i < problem.subtasks.size(); ++i)
        json["subtasks"].push_back(named(problem.subtasks[i].name, result.subtasks[i]));
    for (std::size_t i = 0; i < problem.tests.size(); ++i) {
        const TestResult& test = result.tests[i];
        if (!test.selected && !test.lacks_answer) continue;
        Json& own = json[test.selected ? "tests" : "unanswered"].emplace_back(named(problem.tests[i], test));
        if (test.evidence) own.update(json_of(*test.evidence));
    }
    return json;
}

Json standing_json(const Standing& standing) {
    Json json{{"rank", standing.rank},
              {"student", text(standing.student)},
              {"id", text(standing.id)},
              {"late", standing.is_late},
              {"score", standing.marking == Marking::unsettled ? Json() : points(standing.score)},
              {"mark", standing.has_mark() ? points(standing.mark) : Json()}};
    if (!standing.withheld.empty()) json["withheld"] = text(standing.withheld);
    return json;
}

}  // namespace

std::string render_json(const Report& report) {
    Json json = json_of(report);
    if (report.changes) json["changes"] = json_of(*report.changes);
    for (const Standing& standing : rank_students(report))
        json["standings"].push_back(standing_json(standing));
    Json& results = json["results"] = Json::array();
    for (const ProblemReport& problem : report.problems) {
        for (const SolutionResult& result : problem.results) results.push_back(result_json(problem, result));
    }
    return dump(json);
}

}  // namespace grader::report
