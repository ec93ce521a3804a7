#include "report/files/github.hpp"

#include <fmt/format.h>

#include <array>

#include "base/printable.hpp"
#include "report/explanation.hpp"
#include "report/screen.hpp"

namespace grader::report {
namespace {

std::string escape_message(std::string_view text) {
    return replace_all(replace_all(defuse_commands(text), "%", "%25"), "\n", "%0A");
}

std::string escape_property(std::string_view text) {
    return replace_all(replace_all(escape_message(printable(text)), ":", "%3A"), ",", "%2C");
}

// The line that a sanitizer blames, if that is in the solution's own file.
Place place_of_fault(const SolutionResult& result) {
    for (const Tally& tally : result.subtasks) {
        if (tally.as_expected || !tally.deciding_test) continue;
        const auto& evidence = result.tests[*tally.deciding_test].evidence;
        if (!evidence || !evidence->diagnosis) continue;
        const Place& place = evidence->diagnosis->place;
        if (place.file == result.file) return place;
    }
    return {result.file};
}

}  // namespace

Diagnostics faults_of(const Report& report) {
    Diagnostics faults = report.errors;
    for (const ProblemReport& problem : report.problems) {
        for (const SolutionResult& result : problem.results) {
            // One for each solution, since GitHub shows only ten errors of a step.
            const std::vector<Explanation> misses = explain_misses(problem, result);
            if (!misses.empty())
                faults.push_back(
                    {place_of_fault(result), result.name + ": " + misses[0].headline, misses[0].detail});
        }
    }
    for (const Change& change : report.changes.value_or(std::vector<Change>{})) {
        if (change.kind == Change::Kind::lost_points)
            faults.push_back({{change.file}, change.solution + " lost points: " + change.message});
    }
    return faults;
}

std::string render_annotation(const Diagnostic& diagnostic, AnnotationLevel level) {
    constexpr std::array commands{"notice", "warning", "error"};
    const Place& place = diagnostic.place;
    std::string properties = "title=grader";
    if (!place.file.empty()) {
        properties += ",file=" + escape_property(place.file);
        if (place.line > 0) properties += fmt::format(",line={}", place.line);
        if (place.line > 0 && place.column > 0) properties += fmt::format(",col={}", place.column);
    }
    const std::string message = printable(diagnostic.message) + "\n" + render_block(diagnostic.detail, 0, 40);
    return fmt::format("::{} {}::{}\n", commands.at(static_cast<std::size_t>(level)), properties,
                       escape_message(clip(trim(message), 4000)));
}

std::string defuse_commands(std::string_view text) {
    std::string safe;
    // The runner skips all of Unicode's white space, so only visible ASCII ends the start of a line.
    bool at_line_start = true;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        if (at_line_start && text.substr(i).starts_with("::")) {
            safe += "\\u003a";
        } else if (letter == '[' && safe.ends_with("##")) {
            safe += "\\u005b";
        } else {
            safe += letter;
        }
        if (letter == '\n' || letter == '\r') at_line_start = true;
        if (letter > ' ' && letter <= '~') at_line_start = false;
    }
    return safe;
}

}  // namespace grader::report
