#include "report/html/pages.hpp"

#include <map>

#include "base/files.hpp"
#include "base/printable.hpp"
#include "embedded/feedback_template.hpp"
#include "report/crash.hpp"
#include "report/html/data.hpp"
#include "report/html/document.hpp"
#include "report/score_table.hpp"

namespace grader::report {
namespace {

constexpr std::size_t max_failures_explained = 10;

constexpr std::size_t failures_opened = 3;

using View = nlohmann::ordered_json;

View verdict_view(const std::string& name, Verdict verdict) {
    return {{"name", name}, {"verdict", meaning_of(verdict)}, {"tone", style_of(tone_of(verdict))}};
}

std::string marks_of(Points score, Points full) {
    return format_points(score) + " of " + format_points(full);
}

// The colour goes by the points, whatever the verdict.
View score_view(const std::string& name, const Tally& tally) {
    const bool has_lost =
        tally.score < tally.max_score && tally.tests_run > 0 && tally.verdict != Verdict::JE;
    View view = verdict_view(name, has_lost && tally.score > 0 ? Verdict::PC : tally.verdict);
    if (has_lost) view["tone"] = tally.score > 0 ? "partial" : "bad";
    view["score"] = marks_of(tally.score, tally.max_score);
    return view;
}

View failure_view(const TestResult& test, const std::vector<SourceText>& sources, bool is_open) {
    View view = test.evidence ? evidence_view(*test.evidence, "Your output") : View();
    view["message"] = text_block(test.message);
    view["is_open"] = is_open;
    view["has_difference"] = view.contains("difference");
    view["crash"] = cause_of_crash(test);
    if (const auto place = line_of_crash(test, sources)) {
        const Strings lines = split_lines(sources[place->file].text);
        if (place->line <= lines.size())
            view["crash_line"] = {{"file", sources[place->file].name},
                                  {"number", place->line},
                                  {"text", clip(trim(lines[place->line - 1]), 300)}};
    }
    return view;
}

// Only visible tests mark a line: by where it fails, a program could spell out a hidden one.
View sources_view(const ProblemReport& problem, const SolutionResult& result) {
    std::map<std::pair<std::size_t, std::size_t>, std::string> marks;
    if (const auto place = line_of_compile_error(result))
        marks[{place->file, place->line}] = "The compiler stops here";
    for (std::size_t i = 0; i < result.tests.size(); ++i) {
        const auto place =
            problem.is_hidden(i) ? std::nullopt : line_of_crash(result.tests[i], result.sources);
        if (!place) continue;
        const std::string cause = cause_of_crash(result.tests[i]);
        marks.try_emplace({place->file, place->line},
                          "Test " + problem.tests[i] + " fails here" + (cause.empty() ? "" : ": " + cause));
    }
    View files = View::array();
    for (std::size_t file = 0; file < result.sources.size(); ++file) {
        View lines = View::array();
        bool is_marked = false;
        for (const std::string& line : split_lines(result.sources[file].text)) {
            const auto mark = marks.find({file, lines.size() + 1});
            is_marked = is_marked || mark != marks.end();
            lines.push_back({{"number", lines.size() + 1},
                             {"text", line},
                             {"fault", mark != marks.end() ? mark->second : ""}});
        }
        files.push_back({{"file", result.sources[file].name},
                         {"lines", lines},
                         {"is_open", is_marked || (file == 0 && result.total.verdict != Verdict::AC)}});
    }
    return files;
}

void add_tests(View& view, const ProblemReport& problem, const SolutionResult& result) {
    std::size_t failures = 0;
    std::size_t hidden = 0;
    for (std::size_t i = 0; i < result.tests.size(); ++i) {
        const TestResult& test = result.tests[i];
        hidden += problem.is_hidden(i) ? 1U : 0U;
        if (test.verdict == Verdict::SKIP) continue;
        // Even a name may give a test away, and a program can spell its input out in its time or memory.
        if (problem.is_hidden(i)) {
            view["hidden"].push_back(verdict_view(std::to_string(hidden), test.verdict));
            continue;
        }
        View& own = view["tests"].emplace_back(verdict_view(problem.tests[i], test.verdict));
        if (test.verdict != Verdict::AC && ++failures <= max_failures_explained)
            own["failure"] = failure_view(test, result.sources, failures <= failures_opened);
    }
}

View problem_view(const ProblemReport& problem, const SolutionResult& result) {
    View view = score_view(problem.title.empty() ? problem.name : problem.title, result.total);
    const bool has_score = !is_unsettled(result) && result.absence != Absence::no_submission;
    view["score"] = has_score ? marks_of(adjusted_score(result), result.total.max_score) : "";
    const std::vector<Adjustment> adjustments = adjustments_of(result);
    if (has_score && !adjustments.empty()) {
        view["earned"] = marks_of(result.total.score, result.total.max_score);
        view["adjustments"] = transformed(adjustments, describe_adjustment);
    }
    view["not_judged"] = text_block(result.not_judged);
    if (!result.not_judged.empty()) return view;
    Strings facts{Path(result.name).filename(), result.language,
                  "time limit " + format_time(result.time_limit),
                  "memory limit " + format_size(problem.limits.memory + result.extra_memory)};
    if (result.is_late) facts.emplace_back("late");
    view["facts"] = join(facts, " · ");
    view["assumed"] = join(result.assumed, "; ");
    view["compile_error"] = text_block(result.compile_error);
    const bool lists_subtasks = has_score && problem.subtasks.size() > 1 && result.total.tests_run > 0;
    for (std::size_t i = 0; lists_subtasks && i < problem.subtasks.size(); ++i)
        view["subtasks"].push_back(score_view(problem.subtasks[i].name, result.subtasks[i]));
    view["sources"] = sources_view(problem, result);
    add_tests(view, problem, result);
    for (const std::string list : {"subtasks", "tests", "hidden"}) view["has_" + list] = view.contains(list);
    return view;
}

std::string short_digest(const std::string& text) {
    return text.empty() ? "" : digest_of(text).hex().substr(0, 16);
}

}  // namespace

// Where one of the two has no id, the name decides.
bool is_feedback_for(std::string_view page, const Standing& standing) {
    const auto has_owner = [&](const std::string& id) {
        return page.find(short_digest(standing.student) + "-" + id) != std::string::npos;
    };
    return standing.id.empty() ? has_owner("") : has_owner(short_digest(standing.id)) || has_owner("\"");
}

std::string render_feedback(const Report& report, const Standing& standing) {
    const std::string points = marks_of(standing.score, standing.max_score) + " points";
    const bool is_scaled = standing.has_mark() && standing.is_scaled();
    View view{{"student", standing.student},
              {"id", standing.id},
              {"owner", short_digest(standing.student) + "-" + short_digest(standing.id)},
              {"mark", is_scaled             ? marks_of(standing.mark, standing.max_mark)
                       : standing.has_mark() ? points
                                             : "No mark"},
              {"points", is_scaled ? points : ""}};
    for (std::size_t i = 0; i < report.problems.size(); ++i) {
        if (standing.results[i] != nullptr)
            view["problems"].push_back(problem_view(report.problems[i], *standing.results[i]));
    }
    return html_document("feedback for " + standing.student, embedded::feedback_template, view);
}

}  // namespace grader::report
