#include "report/files/csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/printable.hpp"
#include "model/standings.hpp"
#include "report/explanation.hpp"
#include "report/score_table.hpp"
#include "report/screen.hpp"

namespace grader::report {
namespace {

bool starts_formula(std::string_view text) {
    // East Asian spreadsheets accept the full-width signs too.
    constexpr std::array<std::string_view, 8> signs{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    text.remove_prefix(std::min(text.find_first_not_of(" \""), text.size()));
    return std::any_of(signs.begin(), signs.end(), [&](auto sign) { return text.starts_with(sign); });
}

std::string field(std::string_view raw) {
    // Where the decimal mark is a comma, spreadsheets start a cell at each semicolon.
    Strings cells = split(printable(raw), ';');
    for (std::string& cell : cells) {
        if (starts_formula(cell)) cell.insert(0, "'");
    }
    const std::string text = join(cells, ";");
    return text.find_first_of(",;\"") == std::string::npos ? text
                                                           : '"' + replace_all(text, "\"", "\"\"") + '"';
}

std::string line(Strings fields) {
    for (std::string& text : fields) text = field(text);
    return join(fields, ",") + "\r\n";
}

// Unrounded, so that a column adds up to the total.
std::string exact(Points points) {
    std::string text = fmt::format("{}.{:06}", points / one_point, points % one_point);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

std::string subtask_line(const ProblemReport& problem, const SolutionResult& result, std::size_t subtask) {
    const Tally& tally = result.subtasks[subtask];
    const bool ran = tally.tests_run > 0;
    const auto& test = tally.deciding_test;
    return line({problem.name, result.name, problem.subtasks[subtask].name, name_of(tally.verdict),
                 exact(tally.score), exact(tally.max_score),
                 ran ? fmt::format("{:.3f}", static_cast<double>(tally.time) / millisecond) : "",
                 ran ? std::to_string(tally.memory / kib) : "",
                 tally.as_expected && !explain_total_miss(problem, result) ? "true" : "false",
                 test ? problem.tests[*test] : "",
                 first_line(test ? result.tests[*test].message : result.compile_error + result.not_judged)});
}

std::string remark_line(const std::string& problem, const std::string& solution, const std::string& kind,
                        const std::string& message) {
    return line({problem, solution, "", kind, "", "", "", "", "", "", message});
}

std::string render_scoreboard(const Report& report) {
    Strings titles{"rank", "student", "total"};
    for (const ProblemReport& problem : report.problems) {
        for (const Subtask& subtask : problem.subtasks)
            titles.push_back(problem.name + (problem.subtasks.size() > 1 ? "/" + subtask.name : ""));
    }
    titles.emplace_back("notes");
    std::string text = line(titles);
    for (const Standing& standing : rank_students(report)) {
        Strings row{std::to_string(standing.rank), standing.student, exact(standing.score)};
        Strings notes;
        for (std::size_t i = 0; i < report.problems.size(); ++i) {
            const SolutionResult* result = standing.results[i];
            const std::string trouble = result != nullptr ? trouble_with(*result) : "";
            if (!trouble.empty()) notes.push_back(report.problems[i].name + ": " + clip(trouble, 160));
            const bool judged = result != nullptr && result->total.verdict != Verdict::SKIP;
            for (std::size_t subtask = 0; subtask < report.problems[i].subtasks.size(); ++subtask)
                row.push_back(judged ? exact(result->subtasks[subtask].score) : "");
        }
        row.push_back(join(notes, " | "));
        text += line(row);
    }
    // Without a byte order mark, Excel reads students' names in the local code page.
    const bool is_ascii =
        std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 0x80; });
    return is_ascii ? text : "\xef\xbb\xbf" + text;
}

}  // namespace

std::string render_csv(const Report& report) {
    if (report.is_class()) return render_scoreboard(report);
    std::string text = line({"problem", "solution", "subtask", "verdict", "score", "max_score", "time_ms",
                             "memory_kib", "as_expected", "test", "message"});
    for (const ProblemReport& problem : report.problems) {
        for (const SolutionResult& result : problem.results) {
            for (std::size_t i = 0; i < problem.subtasks.size(); ++i)
                text += subtask_line(problem, result, i);
        }
    }
    for (const Diagnostic& error : report.errors) {
        const std::string place = error.place.file.empty() ? "" : format_place(error.place) + ": ";
        text += remark_line("", "", "error", place + error.message);
    }
    for (const Change& change : report.changes.value_or(std::vector<Change>{}))
        text += remark_line(change.problem, change.solution, describe_kind(change.kind), change.message);
    for (const std::string& note : notes_of(report)) text += remark_line("", "", "note", note);
    return text;
}

}  // namespace grader::report
