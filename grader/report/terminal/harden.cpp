#include "report/terminal/harden.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/printable.hpp"

namespace grader::report {
namespace {

std::string render_start_of(const std::string& title, const Data& data, const Screen& screen) {
    constexpr std::size_t shown_lines = 12;
    Strings lines = split_lines(data.read(0, 2 * kib));
    const bool is_cut = lines.size() > shown_lines || data.size() > 2 * kib;
    lines.resize(std::min(lines.size(), shown_lines));
    for (std::string& line : lines) line = clip(line, 100);
    if (is_cut) lines.push_back("[...] " + format_size(data.size()) + " in all");
    return "  " + screen.paint(Tone::dim, title) + "\n" + render_block(join(lines, "\n"), 4, shown_lines + 1);
}

std::string render_hole(const Hole& hole, const Screen& screen) {
    const std::string earns =
        hole.earns_all ? "passes every test" : "would earn " + join(hole.subtasks, ", ");
    std::string text = fmt::format(
        "{} {}{}, but is {}\n", screen.paint(Tone::bold, format_place({hole.solution, hole.line}) + ":"),
        hole.change.empty() ? "" : printable(hole.change) + "; it ", printable(earns),
        screen.paint(tone_of(hole.verdict), name_of(hole.verdict)));
    const bool is_line_left = !hole.changed_line.empty() && hole.changed_line != ";";
    if (is_line_left) text += render_block(clip(hole.changed_line, 200), 4, 1);
    return text;
}

// Holes with the same input are shown together.
std::string render_holes(const std::vector<Hole>& holes, const std::string& problem, const Screen& screen) {
    std::string text;
    Strings shown;
    for (const Hole& first : holes) {
        if (first.problem != problem || contains(shown, first.input_path)) continue;
        shown.push_back(first.input_path);
        text += "\n";
        for (const Hole& hole : holes) {
            if (hole.problem == problem && hole.input_path == first.input_path)
                text += render_hole(hole, screen);
        }
        text += render_start_of("on the input", first.input, screen);
        if (first.expected.size() > 0) text += render_start_of("expected", first.expected, screen);
        if (first.input.size() <= 100) continue;
        text += "  " + screen.paint(Tone::dim, "input file: ") + printable(first.input_path) + "\n";
        if (!first.found_with.empty())
            text += "  " + screen.paint(Tone::dim, "found with: ") + shell_command(first.found_with) + "\n";
    }
    return text;
}

std::string render_harden_totals(const HardenTotals& totals, const Screen& screen) {
    std::string text = fmt::format(
        "{} {}\n  {}: {} killed by the tests, {} wrong but let through, {} not told from the original",
        screen.paint(Tone::bold, totals.problem + ":"), printable(join(totals.solutions, ", ")),
        count_of(totals.mutants, "mutant"), totals.killed, totals.exposed, totals.alike);
    if (totals.untested > 0) text += fmt::format(", {} not fully tested", totals.untested);
    text += fmt::format("\n  {}{} in {}\n",
                        totals.submissions > 0 ? count_of(totals.submissions, "submission") + ", " : "",
                        count_of(totals.cases, "new input"), format_time(totals.elapsed));
    if (totals.is_guessed) {
        text += "  " + screen.paint(Tone::warning, "inputs are guessed from the samples") +
                (totals.guessed_spec.empty() ? "" : ": " + shell_command({"--spec", totals.guessed_spec})) +
                "\n";
    }
    if (totals.ran_out_of_time)
        text += "  " + screen.paint(Tone::warning, "time ran out") + "; a longer --time may find more\n";
    return text;
}

std::string render_saved(const std::vector<SavedTest>& saved, const Screen& screen) {
    if (saved.empty()) return "";
    std::vector<Row> rows{heading({"Saved", "Size", "Subtasks", "For"})};
    for (const SavedTest& test : saved) {
        rows.push_back({{test.file},
                        {format_size(test.size), Tone::plain, true},
                        {join(test.subtasks, ", ")},
                        {test.closes_hole ? "a hole" : "bounds and variety"}});
    }
    return "\n" + render_table(rows, screen);
}

}  // namespace

std::string render_terminal(const HardenReport& report, const Screen& screen) {
    std::string text;
    bool is_guessed = false;
    bool is_cut_short = false;
    for (const HardenTotals& totals : report.problems) {
        text += (text.empty() ? "" : "\n") + render_harden_totals(totals, screen) +
                render_holes(report.holes, totals.problem, screen);
        is_guessed = is_guessed || totals.is_guessed;
        is_cut_short = is_cut_short || totals.ran_out_of_time;
    }
    text += render_saved(report.saved, screen);
    if (!report.errors.empty()) return text;
    if (is_guessed && !report.holes.empty()) {
        text += "\n" + screen.paint(Tone::warning, "The inputs' format is a guess.") +
                " Check them against the statement; if it forbids one, correct the --spec and pass it.\n";
    }
    const std::string outcome =
        report.holes.empty() ? std::string("No hole found") + (is_cut_short ? " before time ran out." : ".")
                             : "Found " + count_of(report.holes.size(), "hole") +
                                   (!report.saved.empty() ? ", now closed."
                                    : is_guessed ? "; with a --spec, --save adds the tests that are missing."
                                                 : "; --save adds the tests that are missing.");
    return text + "\n" + screen.paint(report.ok() ? Tone::good : Tone::bad, outcome) + "\n";
}

}  // namespace grader::report
