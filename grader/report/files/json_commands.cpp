// The JSON of the commands other than run.
#include <algorithm>

#include "report/files/json.hpp"
#include "report/files/json_fields.hpp"

namespace grader::report {
namespace {

using namespace json_values;

Json counterexample_json(const StressCase& found) {
    return {{"problem", text(found.problem)},           {"solution", text(found.solution)},
            {"verdict", name_of(found.result.verdict)}, {"message", text(found.result.message)},
            {"input", text(found.input.text())},        {"expected", text(found.expected.text())},
            {"input_file", text(found.input_path)},     {"found_with", shell_command(found.found_with)}};
}

Json case_json(const StressCase& found, std::uint64_t seed) {
    Json json = counterexample_json(found);
    json.update(Json{{"seed", seed},
                     {"output", text(found.output.text())},
                     {"replay", shell_command(found.replay)},
                     {"time_ms", milliseconds(found.result.time)},
                     {"original_lines", found.original_lines},
                     {"shrink_ms", milliseconds(found.shrink_time)},
                     {"guessed", found.is_guessed}});
    if (!found.guessed_spec.empty()) json["guessed_spec"] = text(found.guessed_spec);
    for (const std::string& sentence : found.unread) json["unread"].push_back(text(sentence));
    if (found.generator_input) json["generator_input"] = text(found.generator_input->text());
    if (!found.result.evidence) return json;
    if (const auto& diagnosis = found.result.evidence->diagnosis) json["diagnosis"] = json_of(*diagnosis);
    return json;
}

Json curve_json(const GrowthCurve& curve) {
    const std::optional<GrowthLaw>& law = curve.time_law;
    Json json{{"manner", text(curve.pattern)},
              {"size", text(curve.size_name)},
              {"max_size", curve.max_size},
              {"exponent", law ? Json(law->exponent) : Json()},
              {"base", law && law->base ? Json(*law->base) : Json()},
              {"predicted_ms", curve.predicted_time / millisecond},
              {"measured", curve.reaches_max()},
              {"size_at_limit", json_of(curve.size_at_limit)},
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
              {"notes", json_of(result.notes)}};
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

// Of one count, over a command's problems.
template <typename Totals, typename Count>
Count sum_of(const std::vector<Totals>& problems, Count Totals::*count) {
    Count sum = 0;
    for (const Totals& totals : problems) sum += totals.*count;
    return sum;
}

}  // namespace

std::string render_json(const StressReport& report) {
    const auto sum = [&](auto count) { return sum_of(report.searches, count); };
    Json guessed_spec;
    for (const StressTotals& totals : report.searches) {
        if (!totals.guessed_spec.empty()) guessed_spec = text(totals.guessed_spec);
    }
    const auto as_json = [&](const StressCase& found) { return case_json(found, report.seed); };
    return dump({{"version", 1},
                 {"ok", report.ok()},
                 {"seed", report.seed},
                 {"cases", sum(&StressTotals::cases)},
                 {"distinct", sum(&StressTotals::distinct)},
                 {"skipped", sum(&StressTotals::skipped)},
                 {"dropped", sum(&StressTotals::dropped)},
                 {"undecided", sum(&StressTotals::undecided)},
                 {"outputs_checked", std::ranges::all_of(report.searches, &StressTotals::checks_outputs) &&
                                         sum(&StressTotals::undecided) == 0},
                 {"guessed", sum(&StressTotals::samples) > 0},
                 {"guessed_spec", guessed_spec},
                 {"search_ms", milliseconds(sum(&StressTotals::elapsed))},
                 {"failure", report.failure ? case_json(*report.failure, report.seed) : Json()},
                 {"slowest", transformed(report.slowest, as_json)},
                 {"undefined_behaviour", transformed(report.undefined_behaviour, as_json)},
                 {"differences", transformed(report.differences, as_json)},
                 {"errors", json_of(report.errors)}});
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
        json.update(json_of(finding.what));
        json["advice"] = text(finding.advice);
    }
    return dump({{"version", 1}, {"ok", report.ok()}, {"findings", findings}});
}

std::string render_json(const GrowthReport& report) {
    Json results = Json::array();
    for (const GrowthResult& result : report.results) results.push_back(growth_json(result));
    return dump(
        {{"version", 1}, {"ok", report.ok()}, {"results", results}, {"errors", json_of(report.errors)}});
}

std::string render_json(const HardenReport& report) {
    const auto sum = [&](auto count) { return sum_of(report.problems, count); };
    Json json{{"version", 1},
              {"ok", report.ok()},
              {"complete", report.errors.empty() &&
                               std::ranges::none_of(report.problems, &HardenTotals::ran_out_of_time)},
              {"guessed", std::ranges::any_of(report.problems, &HardenTotals::is_guessed)},
              {"mutants", sum(&HardenTotals::mutants)},
              {"killed", sum(&HardenTotals::killed)},
              {"exposed", sum(&HardenTotals::exposed)},
              {"alike", sum(&HardenTotals::alike)},
              {"untested", sum(&HardenTotals::untested)},
              {"submissions", sum(&HardenTotals::submissions)},
              {"cases", sum(&HardenTotals::cases)},
              {"holes", Json::array()},
              {"saved", Json::array()},
              {"errors", json_of(report.errors)}};
    for (const WrongProgram& wrong : report.wrong_programs) {
        json["holes"]
            .emplace_back(counterexample_json(wrong.failure))
            .update(Json{{"line", wrong.line},
                         {"change", text(wrong.change)},
                         {"changed_line", text(wrong.changed_line)},
                         {"subtasks", json_of(wrong.subtasks)}});
    }
    for (const SavedTest& test : report.saved)
        json["saved"].push_back({{"file", text(test.file)},
                                 {"subtasks", json_of(test.subtasks)},
                                 {"closes_hole", test.stops_wrong_program}});
    return dump(json);
}

}  // namespace grader::report
