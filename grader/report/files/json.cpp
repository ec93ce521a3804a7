#include "report/files/json.hpp"

#include <nlohmann/json.hpp>

#include <array>

#include "base/printable.hpp"
#include "model/standings.hpp"

namespace grader::report {
namespace {

using Json = nlohmann::ordered_json;

// JSON can hold any valid text as it is. Other bytes are escaped as on the screen.
std::string text(const std::string& bytes) {
    return is_utf8(bytes) ? bytes : printable_lines(bytes);
}

Json points(Points value) {
    return value % one_point == 0 ? Json(value / one_point) : Json(to_double(value));
}

double milliseconds(Microseconds time) {
    return static_cast<double>(time) / millisecond;
}

Json texts(const Strings& items) {
    Json list = Json::array();
    for (const std::string& item : items) list.push_back(text(item));
    return list;
}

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

Json diagnosis_json(const Diagnosis& diagnosis) {
    return {{"cause", text(diagnosis.cause)},
            {"file", text(diagnosis.place.file)},
            {"line", diagnosis.place.line},
            {"source", text(diagnosis.source_line)}};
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

Json diagnostic_json(const Diagnostic& error) {
    return {{"file", text(error.place.file)},
            {"line", error.place.line},
            {"column", error.place.column},
            {"message", text(error.message)},
            {"detail", text(error.detail)}};
}

Json errors_json(const Diagnostics& errors) {
    Json list = Json::array();
    for (const Diagnostic& error : errors) list.push_back(diagnostic_json(error));
    return list;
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

Json case_json(const StressCase& found, std::uint64_t seed) {
    Json json{{"problem", text(found.problem)},           {"solution", text(found.solution)},
              {"verdict", name_of(found.result.verdict)}, {"seed", seed},
              {"input", text(found.input.text())},        {"expected", text(found.expected.text())},
              {"output", text(found.output.text())},      {"replay", shell_command(found.replay)},
              {"message", text(found.result.message)},    {"time_ms", milliseconds(found.result.time)},
              {"input_file", text(found.input_path)},     {"found_with", shell_command(found.found_with)},
              {"original_lines", found.original_lines},   {"shrink_ms", milliseconds(found.shrink_time)}};
    json["guessed"] = found.is_guessed;
    if (!found.guessed_spec.empty()) json["guessed_spec"] = text(found.guessed_spec);
    if (found.generator_input) json["generator_input"] = text(found.generator_input->text());
    if (!found.result.evidence) return json;
    if (const auto& diagnosis = found.result.evidence->diagnosis)
        json["diagnosis"] = diagnosis_json(*diagnosis);
    return json;
}

Json curve_json(const GrowthCurve& curve) {
    const std::optional<GrowthLaw>& law = curve.time_law;
    Json json{{"manner", text(curve.manner)},
              {"size", text(curve.size_name)},
              {"max_size", curve.max_size},
              {"exponent", law ? Json(law->exponent) : Json()},
              {"base", law && law->base ? Json(*law->base) : Json()},
              {"predicted_ms", curve.predicted_time / millisecond},
              {"measured", curve.reaches_max()},
              {"size_at_limit", curve.size_at_limit ? Json(*curve.size_at_limit) : Json()},
              {"poor_fit", curve.doubt.empty() ? Json() : Json(curve.doubt)},
              {"stopped", Json()},
              {"points", Json::array()}};
    if (const auto& stop = curve.stop) {
        json["stopped"] = {{"size", stop->size},
                           {"verdict", curve.has_failed() ? Json(name_of(stop->verdict)) : Json()},
                           {"time_ms", milliseconds(stop->time)},
                           {"message", curve.has_failed() ? text(stop->message) : "cut short"}};
    }
    for (const GrowthPoint& point : curve.points)
        json["points"].push_back({{"size", point.size},
                                  {"time_ms", milliseconds(point.time)},
                                  {"memory_kib", point.memory / kib}});
    return json;
}

Json growth_json(const GrowthResult& result) {
    Json json{{"problem", text(result.problem)},
              {"solution", text(result.solution)},
              {"exponent", Json()},
              {"predicted_ms", Json()},
              {"time_limit_ms", milliseconds(result.limits.time)},
              {"message", text(result.failure)},
              {"notes", texts(result.notes)}};
    if (result.curves.empty()) return json;
    const GrowthCurve& hungriest = result.hungriest();
    const bool knows_memory = hungriest.reaches_max() || hungriest.memory_law;
    json["start_up_ms"] = milliseconds(result.start_up.time);
    json["memory_exponent"] = hungriest.memory_law ? Json(hungriest.memory_law->exponent) : Json();
    json["predicted_memory_kib"] = knows_memory ? Json(hungriest.predicted_memory / kib) : Json();
    json.update(curve_json(result.curves.front()));
    for (const GrowthCurve& curve : result.curves) json["manners"].push_back(curve_json(curve));
    return json;
}

Json hole_json(const Hole& hole) {
    return {{"problem", text(hole.problem)},
            {"solution", text(hole.solution)},
            {"line", hole.line},
            {"change", text(hole.change)},
            {"changed_line", text(hole.changed_line)},
            {"subtasks", texts(hole.subtasks)},
            {"verdict", name_of(hole.verdict)},
            {"message", text(hole.message)},
            {"input", text(hole.input.text())},
            {"expected", text(hole.expected.text())},
            {"input_file", text(hole.input_path)},
            {"found_with", shell_command(hole.found_with)}};
}

// ASCII only, so that no control character reaches a terminal that the report is printed on.
std::string dump(const Json& json) {
    return json.dump(1, '\t', true) + "\n";
}

}  // namespace

std::string render_json(const StressReport& report) {
    StressTotals sum;
    for (const StressTotals& totals : report.searches) {
        sum.cases += totals.cases;
        sum.distinct += totals.distinct;
        sum.skipped += totals.skipped;
        sum.dropped += totals.dropped;
        sum.checks_outputs = sum.checks_outputs && totals.checks_outputs;
        if (totals.samples > 0) sum.guessed_spec = totals.guessed_spec;
        sum.samples += totals.samples;
        sum.elapsed += totals.elapsed;
    }
    Json slowest = Json::array();
    for (const StressCase& slow : report.slowest) slowest.push_back(case_json(slow, report.seed));
    return dump({{"version", 1},
                 {"ok", report.ok()},
                 {"seed", report.seed},
                 {"cases", sum.cases},
                 {"distinct", sum.distinct},
                 {"skipped", sum.skipped},
                 {"dropped", sum.dropped},
                 {"outputs_checked", sum.checks_outputs},
                 {"guessed", sum.samples > 0},
                 {"guessed_spec", sum.guessed_spec.empty() ? Json() : Json(text(sum.guessed_spec))},
                 {"search_ms", milliseconds(sum.elapsed)},
                 {"failure", report.failure ? case_json(*report.failure, report.seed) : Json()},
                 {"slowest", slowest},
                 {"errors", errors_json(report.errors)}});
}

std::string render_json(const std::vector<ProblemStatus>& problems) {
    Json list = Json::array();
    for (const ProblemStatus& status : problems) {
        Json history = Json::array();
        for (const Submission& submission : status.submissions) {
            Json subtasks = Json::array();
            for (const SubtaskScore& subtask : submission.subtasks) {
                subtasks.push_back({{"name", text(subtask.name)},
                                    {"verdict", name_of(subtask.verdict)},
                                    {"score", points(subtask.score)}});
            }
            history.push_back({{"id", submission.id},
                               {"file", text(submission.name)},
                               {"submitted_at", submission.submitted_at},
                               {"verdict", name_of(submission.verdict)},
                               {"score", points(submission.score)},
                               {"outdated", status.is_outdated(submission)},
                               {"subtasks", subtasks}});
        }
        list.push_back({{"problem", text(status.problem)},
                        {"best_score", points(status.best_score)},
                        {"max_score", points(status.max_score)},
                        {"submissions", status.submissions.size()},
                        {"outdated", status.best_may_change},
                        {"history", history}});
    }
    return dump({{"version", 1}, {"problems", list}});
}

std::string render_json(const VerifyReport& report) {
    Json findings = Json::array();
    for (const Finding& finding : report.findings) {
        Json& json = findings.emplace_back(Json{
            {"level", name_of(finding.level)}, {"problem", text(finding.problem)}, {"kind", finding.kind}});
        json.update(diagnostic_json(finding.what));
        json["advice"] = text(finding.advice);
    }
    return dump({{"version", 1}, {"ok", report.ok()}, {"findings", findings}});
}

std::string render_json(const GrowthReport& report) {
    Json results = Json::array();
    for (const GrowthResult& result : report.results) results.push_back(growth_json(result));
    return dump(
        {{"version", 1}, {"ok", report.ok()}, {"results", results}, {"errors", errors_json(report.errors)}});
}

std::string render_json(const HardenReport& report) {
    const auto sum = [&](std::size_t HardenTotals::*count) {
        std::size_t total = 0;
        for (const HardenTotals& totals : report.problems) total += totals.*count;
        return total;
    };
    Json json{{"version", 1},
              {"ok", report.ok()},
              {"complete", report.errors.empty()},
              {"guessed", false},
              {"mutants", sum(&HardenTotals::mutants)},
              {"killed", sum(&HardenTotals::killed)},
              {"exposed", sum(&HardenTotals::exposed)},
              {"alike", sum(&HardenTotals::alike)},
              {"untested", sum(&HardenTotals::untested)},
              {"submissions", sum(&HardenTotals::submissions)},
              {"cases", sum(&HardenTotals::cases)},
              {"holes", Json::array()},
              {"saved", Json::array()},
              {"errors", errors_json(report.errors)}};
    for (const HardenTotals& totals : report.problems) {
        if (totals.ran_out_of_time) json["complete"] = false;
        if (totals.is_guessed) json["guessed"] = true;
    }
    for (const Hole& hole : report.holes) json["holes"].push_back(hole_json(hole));
    for (const SavedTest& test : report.saved)
        json["saved"].push_back({{"file", text(test.file)},
                                 {"subtasks", texts(test.subtasks)},
                                 {"closes_hole", test.closes_hole}});
    return dump(json);
}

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
        json["standings"].push_back({{"rank", standing.rank},
                                     {"student", text(standing.student)},
                                     {"id", text(standing.id)},
                                     {"late", standing.is_late},
                                     {"score", points(standing.score)}});
    }
    for (const ProblemReport& problem : report.problems) {
        json["problems"].push_back(problem_json(problem));
        for (const SolutionResult& result : problem.results)
            json["results"].push_back(result_json(problem, result));
    }
    return dump(json);
}

}  // namespace grader::report
