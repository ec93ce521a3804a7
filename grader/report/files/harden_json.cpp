#include "report/files/harden_json.hpp"

#include <nlohmann/json.hpp>

#include "base/printable.hpp"

namespace grader::report {
namespace {

using HardenJson = nlohmann::ordered_json;

// JSON can hold any valid text as it is. Other bytes are escaped as on the screen.
void escape_invalid_texts(HardenJson& json) {
    if (json.is_string() && !is_utf8(json.get_ref<const std::string&>()))
        json = printable_lines(json.get_ref<const std::string&>());
    if (!json.is_structured()) return;
    for (HardenJson& part : json) escape_invalid_texts(part);
}

HardenJson hole_json(const Hole& hole) {
    return {{"problem", hole.problem},
            {"solution", hole.solution},
            {"line", hole.line},
            {"change", hole.change},
            {"changed_line", hole.changed_line},
            {"subtasks", hole.subtasks},
            {"verdict", name_of(hole.verdict)},
            {"message", hole.message},
            {"input", hole.input.text()},
            {"expected", hole.expected.text()},
            {"input_file", hole.input_path},
            {"found_with", shell_command(hole.found_with)}};
}

}  // namespace

std::string render_json(const HardenReport& report) {
    const auto sum = [&](std::size_t HardenTotals::*count) {
        std::size_t total = 0;
        for (const HardenTotals& totals : report.problems) total += totals.*count;
        return total;
    };
    HardenJson json{{"version", 1},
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
                    {"holes", HardenJson::array()},
                    {"saved", HardenJson::array()},
                    {"errors", HardenJson::array()}};
    for (const HardenTotals& totals : report.problems) {
        if (totals.ran_out_of_time) json["complete"] = false;
        if (totals.is_guessed) json["guessed"] = true;
    }
    for (const Hole& hole : report.holes) json["holes"].push_back(hole_json(hole));
    for (const SavedTest& test : report.saved)
        json["saved"].push_back(
            {{"file", test.file}, {"subtasks", test.subtasks}, {"closes_hole", test.closes_hole}});
    for (const Diagnostic& error : report.errors) {
        json["errors"].push_back({{"file", error.place.file},
                                  {"line", error.place.line},
                                  {"column", error.place.column},
                                  {"message", error.message},
                                  {"detail", error.detail}});
    }
    escape_invalid_texts(json);
    return json.dump(1, '\t', true) + "\n";
}

}  // namespace grader::report
