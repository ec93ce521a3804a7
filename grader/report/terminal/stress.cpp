#include "report/terminal/searches.hpp"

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
    const std::int64_t lines = line_count(found.input);
    std::string title = (found.is_guessed ? "guessed input, " : "input, ") +
                        count_of(static_cast<std::uint64_t>(lines), "line");
    if (found.original_lines > lines)
        title += fmt::format(" (shrunk from {} in {})", found.original_lines, format_time(found.shrink_time));
    return render_data(title, found.input, screen);
}

std::string as_flag(const std::string& spec) {
    return spec.empty() ? "" : shell_command({"--spec", spec});
}

std::string render_guess(const StressTotals& totals, const Screen& screen) {
    if (totals.samples == 0) return "";
    const std::string samples = count_of(totals.samples, "sample");
    return totals.guessed_spec.empty()
               ? "  no structure fits the " + samples + ", so their tokens are varied\n"
               : labelled(screen, "guessed from " + samples, as_flag(totals.guessed_spec));
}

std::string render_footer(const StressCase& found, const Screen& screen) {
    std::string text = render_origin(found, screen);
    if (found.is_guessed)
        text += "\n" + screen.paint(Tone::warning, "The input's format is a guess.") +
                " If the statement forbids this input, correct the --spec and pass it.\n";
    text += render_unread(found.unread, screen);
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
    if ((!result.evidence || result.evidence->found.line == 0) && failure.expected.size() > 0)
        text += render_data("expected", failure.expected, screen);
    if (result.evidence && result.evidence->suggestion)
        text += render_suggestion(*result.evidence->suggestion, screen, false);
    if (failure.generator_input)
        text += render_data("smallest failing input that the generator itself printed",
                            *failure.generator_input, screen);
    return text + labelled(screen, "shrunk by the guess", as_flag(failure.guessed_spec)) +
           render_footer(failure, screen);
}

}  // namespace

std::string render_data(const std::string& title, const Data& data, const Screen& screen) {
    constexpr Bytes shown_bytes = 4 * kib;
    constexpr std::size_t shown_lines = 40;
    Strings start = split_lines(data.read(0, shown_bytes));
    if (start.size() > shown_lines || data.size() > shown_bytes) {
        start.resize(std::min<std::size_t>(start.size(), 8));
        for (std::string& line : start) line = clip(line, 200);
        start.push_back("[...] " + format_size(data.size()) + " in all");
    }
    return "  " + screen.paint(Tone::dim, title) + "\n" + render_block(join(start, "\n"), 4, shown_lines);
}

std::string render_unread(const Strings& unread, const Screen& screen) {
    if (unread.empty()) return "";
    std::string text = "\n" + screen.paint(Tone::warning, "The spec is a draft.") +
                       " Check the input against what it leaves unread:\n";
    for (const std::string& sentence : unread) text += "  - " + printable(sentence) + "\n";
    return text;
}

std::string render_origin(const StressCase& found, const Screen& screen) {
    return labelled(screen, "found with", shell_command(found.found_with)) +
           labelled(screen, "input file", found.input_path) +
           labelled(screen, "replay", shell_command(found.replay));
}

std::string render_terminal(const StressReport& report, const Screen& screen) {
    std::string text;
    for (const StressTotals& totals : report.searches) {
        text += fmt::format("{} {}\n{}  {}\n", screen.paint(Tone::bold, totals.problem + ":"),
                            printable(join(totals.solutions, ", ")), render_guess(totals, screen),
                            describe_pace(totals));
    }
    for (const StressCase& slow : report.slowest) {
        text +=
            fmt::format("\n{} slowest at {}, using {}\n{}{}", screen.paint(Tone::bold, slow.solution + ":"),
                        format_time(slow.result.time), format_size(slow.result.memory),
                        render_input(slow, screen), render_footer(slow, screen));
    }
    for (const StressCase& lucky : report.undefined_behaviour) {
        text += fmt::format("\n{} {}, though the output was right\n{}{}{}",
                            screen.paint(Tone::bold, lucky.solution + ":"),
                            screen.paint(Tone::warning, "undefined behaviour"), render_input(lucky, screen),
                            render_findings(*lucky.result.evidence, screen), render_footer(lucky, screen));
    }
    for (const StressCase& other : report.differences) {
        text += fmt::format(
            "\n{} {}, which may be right too\n{}{}{}{}", screen.paint(Tone::bold, other.solution + ":"),
            screen.paint(Tone::warning, "another answer"), render_input(other, screen),
            render_data("output", other.output, screen),
            render_data("the reference's", other.expected, screen), render_footer(other, screen));
    }
    if (report.failure) text += render_failure(*report.failure, screen);
    if (report.searches.empty() || !report.errors.empty()) return text;
    const bool checks_outputs = std::ranges::all_of(report.searches, &StressTotals::checks_outputs);
    const std::string outcome = report.failure       ? "Found a failure"
                                : report.interrupted ? "Interrupted, with no failure so far"
                                : total_of(report.searches, &StressTotals::undecided) > 0
                                    ? "No certain failure; several answers are right, and only --checker "
                                      "FILE can judge those that differ"
                                : checks_outputs
                                    ? "No failure found"
                                    : "No crash or limit hit; without --reference, outputs were not checked";
    const std::string shard = report.shard.empty() ? "" : " --shard " + report.shard;
    const std::string seed = report.is_search ? fmt::format(" (--seed {}{})", report.seed, shard) : "";
    return text + "\n" + screen.paint(report.ok() ? Tone::good : Tone::bad, outcome + seed + ".") + "\n";
}

}  // namespace grader::report
