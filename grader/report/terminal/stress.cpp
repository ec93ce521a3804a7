#include "report/terminal/stress.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/printable.hpp"
#include "report/evidence.hpp"

namespace grader::report {
namespace {

std::string labelled(const Screen& screen, const std::string& label, const std::string& text) {
    return text.empty() ? ""
                        : fmt::format("  {} {}\n", screen.paint(Tone::dim, label + ":"), printable(text));
}

std::string render_input(const StressCase& found, const Screen& screen) {
    constexpr Bytes shown_bytes = 4 * kib;
    constexpr std::size_t shown_lines = 40;
    const std::int64_t lines = line_count(found.input);
    std::string title = "input, " + count_of(static_cast<std::uint64_t>(lines), "line");
    if (found.original_lines > lines)
        title += fmt::format(" (shrunk from {} in {})", found.original_lines, format_time(found.shrink_time));
    Strings start = split_lines(found.input.read(0, shown_bytes));
    if (start.size() > shown_lines || found.input.size() > shown_bytes) {
        start.resize(std::min<std::size_t>(start.size(), 8));
        start.emplace_back("[...]");
    }
    return "  " + screen.paint(Tone::dim, title) + "\n" + render_block(join(start, "\n"), 4, shown_lines);
}

std::string render_origin(const StressCase& found, const Screen& screen) {
    std::string text = labelled(screen, "found with", shell_command(found.found_with)) +
                       labelled(screen, "input file", found.input_path) +
                       labelled(screen, "replay", shell_command(found.replay));
    for (const std::string& note : found.notes) text += "\n" + printable(note) + "\n";
    return text;
}

std::string render_failure(const StressCase& failure, const Screen& screen) {
    const TestResult& result = failure.result;
    std::string text = fmt::format("\n{} {}\n{}", screen.paint(Tone::bold, failure.solution + ":"),
                                   screen.paint(tone_of(result.verdict), name_of(result.verdict)),
                                   render_block(result.message, 2, 30));
    if (result.verdict == Verdict::CE) return text;
    text += render_input(failure, screen);
    if (result.evidence) text += render_findings(*result.evidence, screen);
    if ((!result.evidence || result.evidence->found.line == 0) && failure.expected.size() > 0) {
        text += "  " + screen.paint(Tone::dim, "expected") + "\n" +
                render_block(failure.expected.read(0, kib), 4, 10);
    }
    return text + render_origin(failure, screen);
}

}  // namespace

std::string render_terminal(const StressReport& report, const Screen& screen) {
    std::string text;
    for (const StressTotals& totals : report.searches) {
        text += fmt::format("{} {}\n  {}\n", screen.paint(Tone::bold, totals.problem + ":"),
                            printable(join(totals.solutions, ", ")), describe_pace(totals));
    }
    for (const StressCase& slow : report.slowest) {
        text +=
            fmt::format("\n{} slowest at {}, using {}\n{}{}", screen.paint(Tone::bold, slow.solution + ":"),
                        format_time(slow.result.time), format_size(slow.result.memory),
                        render_input(slow, screen), render_origin(slow, screen));
    }
    if (report.failure) text += render_failure(*report.failure, screen);
    if (report.searches.empty() || !report.errors.empty()) return text;
    const std::string outcome = report.failure       ? "Found a failure"
                                : report.interrupted ? "Interrupted, with no failure so far"
                                                     : "No failure found";
    const bool searched =
        report.searches.front().cases > 1 || (report.failure && !report.failure->found_with.empty());
    return text + "\n" +
           screen.paint(report.ok() ? Tone::good : Tone::bad,
                        outcome + (searched ? fmt::format(" (--seed {}).", report.seed) : ".")) +
           "\n";
}

}  // namespace grader::report
