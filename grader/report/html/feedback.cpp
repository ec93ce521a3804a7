#include "report/html/feedback.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/printable.hpp"
#include "report/html/document.hpp"
#include "report/screen.hpp"

namespace grader::report {
namespace {

constexpr std::size_t max_failures_explained = 10;

std::string page_text(std::string_view text) {
    return escape_html(printable_lines(clip(text, 8000)));
}

std::string meaning_of(Verdict verdict) {
    switch (verdict) {
        case Verdict::AC: return "Correct";
        case Verdict::PC: return "Partly correct";
        case Verdict::WA: return "Wrong answer";
        case Verdict::TLE: return "Too slow";
        case Verdict::MLE: return "Too much memory";
        case Verdict::OLE: return "Too much output";
        case Verdict::RE: return "Runtime error";
        case Verdict::CE: return "Does not compile";
        case Verdict::JE: return "The judge failed";
        default: return "Not judged";
    }
}

std::string verdict_badge(Verdict verdict) {
    const Tone tone = tone_of(verdict);
    const char* style = tone == Tone::good      ? "good"
                        : tone == Tone::bad     ? "bad"
                        : tone == Tone::warning ? "warning"
                                                : "dim";
    return fmt::format(R"(<span class="badge {}">{}</span>)", style, meaning_of(verdict));
}

std::string marks_of(Points score, Points full) {
    return format_points(score) + " of " + format_points(full);
}

std::string titled_text(const std::string& title, std::string_view text) {
    // A browser drops the first line break of a <pre>.
    return text.empty() ? "" : fmt::format("<div><h4>{}</h4><pre>\n{}</pre></div>\n", title, page_text(text));
}

std::string titled_excerpt(const char* title, const Excerpt& excerpt, const char* style) {
    std::string lines;
    std::int64_t number = excerpt.first_line;
    const auto add_line = [&](const std::string& content) {
        lines += fmt::format(R"(<span class="line {}"><span class="number">{}</span>{}</span>)",
                             number == excerpt.line ? style : "", number, content);
        ++number;
    };
    for (const std::string_view line : excerpt.lines) {
        const std::size_t cut = number == excerpt.line ? std::min(excerpt.marker, line.size()) : line.size();
        add_line(fmt::format("{}<mark>{}</mark>", escape_html(printable(line.substr(0, cut))),
                             escape_html(printable(line.substr(cut)))));
    }
    if (excerpt.reaches_end && number == excerpt.line) add_line("<em>(end of output)</em>");
    return fmt::format("<div><h4>{}</h4><pre>{}</pre></div>\n", title, lines);
}

std::string explain_to_student(const TestResult& test) {
    std::string text =
        test.message.empty() ? "" : R"(<p class="message">)" + page_text(test.message) + "</p>\n";
    if (!test.evidence) return text;
    const Evidence& evidence = *test.evidence;
    const bool is_whole = evidence.input_size == static_cast<Bytes>(evidence.input.size());
    text += titled_text(is_whole ? "Input" : "Input (the start of " + format_size(evidence.input_size) + ")",
                        evidence.input);
    if (evidence.found.line > 0) {
        text += fmt::format(R"(<div class="difference">{}{}</div>)",
                            titled_excerpt("Expected", evidence.expected, "good"),
                            titled_excerpt("Your output", evidence.found, "bad"));
    }
    return text + titled_text("Your output", evidence.output) +
           titled_text("Dialogue (&lt; the judge, &gt; your program)", evidence.dialogue) +
           titled_text("Standard error", evidence.error_output);
}

std::string visible_tests(const ProblemReport& problem, const SolutionResult& result) {
    std::string text;
    std::size_t explained = 0;
    for (std::size_t i = 0; i < result.tests.size(); ++i) {
        const TestResult& test = result.tests[i];
        if (problem.is_hidden(i) || test.verdict == Verdict::SKIP) continue;
        const std::string row =
            fmt::format("{} <span>{}</span>", verdict_badge(test.verdict), page_text(problem.tests[i]));
        if (test.verdict == Verdict::AC || ++explained > max_failures_explained) {
            text += fmt::format(R"(<div class="test"><div class="row">{}</div></div>)", row);
        } else {
            text += fmt::format(
                R"(<details class="test"{}><summary class="row">{}</summary><div class="findings">{}</div></details>)",
                explained <= 3 ? " open" : "", row, explain_to_student(test));
        }
        text += '\n';
    }
    return text.empty() ? "" : "<h3>Tests</h3>\n" + text;
}

// Even a name may give a test away, and a program can spell its input out in its time or memory.
std::string hidden_verdicts(const ProblemReport& problem, const SolutionResult& result) {
    std::string text;
    std::size_t number = 0;
    for (const std::size_t test : problem.hidden_tests) {
        const Verdict verdict = result.tests[test].verdict;
        ++number;
        if (verdict != Verdict::SKIP)
            text += fmt::format("<li><small>{}</small> {}</li>\n", number, verdict_badge(verdict));
    }
    return text.empty() ? "" : "<h3>Hidden tests</h3>\n<ul class=\"verdicts\">" + text + "</ul>\n";
}

std::string subtask_marks(const ProblemReport& problem, const SolutionResult& result) {
    if (problem.subtasks.size() < 2 || result.total.tests_run == 0 || is_unsettled(result)) return "";
    std::string rows;
    for (std::size_t i = 0; i < problem.subtasks.size(); ++i) {
        const Tally& tally = result.subtasks[i];
        rows += fmt::format(
            R"(<div class="test"><div class="row">{} <span>{}</span> <span class="amount">{}</span></div></div>)",
            verdict_badge(tally.verdict), page_text(problem.subtasks[i].name),
            marks_of(tally.score, tally.max_score));
    }
    return "<h3>Subtasks</h3>\n" + rows + "\n";
}

std::string problem_feedback(const ProblemReport& problem, const SolutionResult& result) {
    std::string text = fmt::format("<section>\n<h2><span>{} {}</span> <span>{}</span></h2>\n",
                                   page_text(problem.title.empty() ? problem.name : problem.title),
                                   verdict_badge(result.total.verdict),
                                   is_unsettled(result) || result.absence == Absence::no_submission
                                       ? ""
                                       : marks_of(result.total.score, result.total.max_score));
    if (!result.not_judged.empty())
        return text + R"(<p class="message">)" + page_text(result.not_judged) + "</p>\n</section>\n";
    Strings facts{Path(result.name).filename(), result.language,
                  "time limit " + format_time(result.time_limit),
                  "memory limit " + format_size(problem.limits.memory + result.extra_memory)};
    if (result.is_late) facts.emplace_back("late");
    text += R"(<p class="dim">)" + page_text(join(facts, " · ")) + "</p>\n";
    if (!result.assumed.empty())
        text += R"(<p class="dim">Assumed: )" + page_text(join(result.assumed, "; ")) + "</p>\n";
    if (!result.compile_error.empty())
        text += "<h3>The compiler's messages</h3>\n<pre>" + page_text(result.compile_error) + "</pre>\n";
    return text + subtask_marks(problem, result) + visible_tests(problem, result) +
           hidden_verdicts(problem, result) + "</section>\n";
}

std::string name_heading(const std::string& name) {
    return "<header><h1>" + page_text(name) + " <small>";
}

std::string id_heading(const std::string& id) {
    return page_text(id) + "</small></h1>";
}

std::string mark_heading(const Standing& standing) {
    if (!standing.has_mark()) return "No mark";
    const std::string score = marks_of(standing.score, standing.max_score) + " points";
    return standing.is_scaled()
               ? fmt::format("{} <small>for {}</small>", marks_of(standing.mark, standing.max_mark), score)
               : score;
}

}  // namespace

bool is_feedback_for(std::string_view page, const Standing& standing) {
    const std::string name = name_heading(standing.student);
    const std::size_t at = page.find(name);
    if (at == std::string::npos) return false;
    const std::string_view rest = page.substr(at + name.size());
    return standing.id.empty() || rest.starts_with(id_heading(standing.id)) ||
           rest.starts_with(id_heading(""));
}

std::string render_feedback(const Report& report, const Standing& standing) {
    std::string body =
        fmt::format("<main class=\"feedback\">\n{}{} <h1>{}</h1></header>\n", name_heading(standing.student),
                    id_heading(standing.id), mark_heading(standing));
    for (std::size_t i = 0; i < report.problems.size(); ++i) {
        if (standing.results[i] != nullptr)
            body += problem_feedback(report.problems[i], *standing.results[i]);
    }
    return html_document("feedback for " + printable(standing.student), body + "</main>");
}

}  // namespace grader::report
