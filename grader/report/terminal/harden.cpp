#include "report/terminal/searches.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/printable.hpp"

namespace grader::report {
namespace {

std::string render_wrong_program(const WrongProgram& wrong, const Screen& screen) {
    const Verdict verdict = wrong.failure.result.verdict;
    const std::string earns =
        wrong.earns_all ? "passes every test" : "would earn " + join(wrong.subtasks, ", ");
    std::string text =
        fmt::format("{} {}{}, but is {}\n",
                    screen.paint(Tone::bold, format_place({wrong.failure.solution, wrong.line}) + ":"),
                    wrong.change.empty() ? "" : printable(wrong.change) + "; it ", printable(earns),
                    screen.paint(tone_of(verdict), name_of(verdict)));
    const bool is_line_left = !wrong.changed_line.empty() && wrong.changed_line != ";";
    if (is_line_left) text += render_block(clip(wrong.changed_line, 200), 4, 1);
    return text;
}

// Those that fail on the same input are shown together.
std::string render_wrong_programs(const std::vector<WrongProgram>& all, const std::string& problem,
                                  const Screen& screen) {
    std::string text;
    Strings shown;
    for (const WrongProgram& first : all) {
        const StressCase& found = first.failure;
        if (found.problem != problem || contains(shown, found.input_path)) continue;
        shown.push_back(found.input_path);
        text += "\n";
        for (const WrongProgram& wrong : all) {
            if (wrong.failure.problem == problem && wrong.failure.input_path == found.input_path)
                text += render_wrong_program(wrong, screen);
        }
        text += render_data("on the input", found.input, screen);
        if (found.expected.size() > 0) text += render_data("expected", found.expected, screen);
        if (found.input.size() > 100) text += render_origin(found, screen);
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
                        {test.stops_wrong_program ? "a wrong program" : "bounds and variety"}});
    }
    return "\n" + render_table(rows, screen);
}

}  // namespace

std::string render_terminal(const HardenReport& report, const Screen& screen) {
    std::string text;
    const std::size_t found = report.wrong_programs.size();
    const bool is_guessed = std::ranges::any_of(report.problems, &HardenTotals::is_guessed);
    const bool is_cut_short = std::ranges::any_of(report.problems, &HardenTotals::ran_out_of_time);
    for (const HardenTotals& totals : report.problems) {
        text += (text.empty() ? "" : "\n") + render_harden_totals(totals, screen) +
                render_wrong_programs(report.wrong_programs, totals.problem, screen);
    }
    text += render_saved(report.saved, screen);
    if (!report.errors.empty()) return text;
    Strings unread;
    for (const WrongProgram& wrong : report.wrong_programs) {
        for (const std::string& sentence : wrong.failure.unread) add_new(unread, sentence);
    }
    text += render_unread(unread, screen);
    if (is_guessed && found > 0) {
        text += "\n" + screen.paint(Tone::warning, "The inputs' format is a guess.") +
                " Check them against the statement; if it forbids one, correct the --spec and pass it.\n";
    }
    const char* ending = found == 0              ? (is_cut_short ? " before time ran out." : ".")
                         : !report.saved.empty() ? "; the saved tests stop them."
                         : is_guessed            ? "; with a --spec, --save adds the tests that are missing."
                                                 : "; --save adds the tests that are missing.";
    const std::string outcome = "Found " +
                                (found == 0 ? "no wrong program" : count_of(found, "wrong program")) +
                                " that the tests let through" + ending;
    return text + "\n" + screen.paint(report.ok() ? Tone::good : Tone::bad, outcome) + "\n";
}

}  // namespace grader::report
