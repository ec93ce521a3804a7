#include "report/terminal/terminal.hpp"

#include <fmt/format.h>

#include <map>

#include "base/printable.hpp"

namespace grader::report {

std::string render_terminal(const VerifyReport& report, const Screen& screen) {
    using Level = Finding::Level;
    constexpr std::size_t shown_of_a_kind = 20;
    std::string text;
    std::map<std::string, std::size_t> counts;
    for (const Finding& finding : report.findings) {
        if (++counts[finding.kind] > shown_of_a_kind) continue;
        const Tone tone = finding.level == Level::error     ? Tone::bad
                          : finding.level == Level::warning ? Tone::warning
                                                            : Tone::dim;
        text +=
            fmt::format("{} {}{}\n", screen.paint(tone, name_of(finding.level) + ":"),
                        finding.problem.empty() ? "" : screen.paint(Tone::bold, finding.problem + ":") + " ",
                        printable(finding.what.message));
        if (finding.level != Level::note && !finding.what.place.file.empty())
            text += "  " + screen.paint(Tone::dim, "in " + format_place(finding.what.place)) + "\n";
        text += render_block(finding.what.detail, 4, finding.level == Level::note ? 40 : 12) +
                render_block(finding.advice, 2, 4) + "\n";
    }
    for (const auto& [kind, count] : counts) {
        if (count > shown_of_a_kind)
            text += fmt::format("{} more of the kind {} are in the --json report.\n", count - shown_of_a_kind,
                                kind);
    }
    const std::string summary = fmt::format(
        "{}: {}, {}.",
        report.problems.empty() ? "Nothing verified" : "Verified " + join(report.problems, ", "),
        count_of(report.count(Level::error), "error"), count_of(report.count(Level::warning), "warning"));
    return text + screen.paint(report.ok() ? Tone::good : Tone::bad, summary) + "\n";
}

}  // namespace grader::report
