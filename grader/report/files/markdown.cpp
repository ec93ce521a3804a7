#include "report/files/tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/printable.hpp"
#include "report/explanation.hpp"
#include "report/score_table.hpp"

namespace grader::report {
namespace {

// Users' text always stands in code, the one place where GitHub makes no link, mention, emoji or formula.
std::string fence_for(const std::string& text, std::size_t shortest) {
    std::size_t length = shortest;
    std::size_t run = 0;
    for (const char letter : text) {
        run = letter == '`' ? run + 1 : 0;
        length = std::max(length, run + 1);
    }
    std::string fence(length, '`');
    return fence;
}

std::string code(std::string_view raw) {
    const std::string text = printable(clip(raw, 1000));
    const std::string fence = fence_for(text, 1);
    const std::string gap = fence.size() > 1 ? " " : "";
    return text.empty() ? "" : fence + gap + text + gap + fence;
}

std::string code_in_table(std::string_view raw) {
    // Parsers disagree on whether a bar ends the cell after two backslashes.
    return replace_all(code(replace_all(raw, "\\|", "\\\\x7c")), "|", "\\|");
}

std::string code_block(const std::string& lines) {
    const std::string fence = fence_for(lines, 3);
    return lines.empty() ? "" : fence + "text\n" + lines + fence + "\n\n";
}

struct Line {
    std::string text;
    bool is_urgent = false;  // is the last to be dropped
};

struct Section {
    std::string head;
    std::vector<Line> rows;
    Strings details;
};

// For the grader's own words.
std::string table_cell(const std::string& padded, bool is_bold) {
    const std::string text = join(split_words(padded), " ");
    return is_bold ? "**" + text + "**" : text;
}

// Users named what is in `name_column`, and the columns from `first_subtask` up to `end_subtask`.
Section table(const std::string& title, const std::vector<Row>& rows, std::size_t name_column,
              std::size_t first_subtask, std::size_t end_subtask) {
    std::string titles = "|";
    std::string rule = "|";
    for (std::size_t i = 0; i < rows[0].size(); ++i) {
        const Cell& cell = rows[0][i];
        titles += " " + (i >= first_subtask && i < end_subtask ? code_in_table(cell.text) : cell.text) + " |";
        rule += cell.align_right ? "--:|" : "---|";
    }
    Section section{title + "\n\n" + titles + "\n" + rule + "\n"};
    for (std::size_t row = 1; row < rows.size(); ++row) {
        std::string text = "|";
        for (std::size_t i = 0; i < rows[row].size(); ++i) {
            const Cell& cell = rows[row][i];
            const bool is_bold = cell.tone == Tone::bold || (cell.tone == Tone::bad && i >= end_subtask);
            text +=
                " " + (i == name_column ? code_in_table(cell.text) : table_cell(cell.text, is_bold)) + " |";
        }
        section.rows.push_back({text + "\n"});
    }
    return section;
}

Section problem_section(const ProblemReport& problem) {
    const std::string title = problem.title.empty() ? problem.name : problem.name + ": " + problem.title;
    Section section = table(fmt::format("### {}\n\n{}", code(title), code(describe_limits(problem))),
                            score_table(problem), 0, 1, 1 + problem.subtasks.size());
    for (std::size_t i = 0; i < problem.results.size(); ++i) {
        const SolutionResult& result = problem.results[i];
        section.rows[i].is_urgent = !result.total.as_expected;
        if (!result.not_judged.empty())
            section.details.push_back(code(result.name) + " was skipped: " + code(result.not_judged) +
                                      "\n\n");
        for (const Explanation& miss : explain_misses(problem, result)) {
            section.details.push_back(fmt::format("❌ {}: {}\n\n{}", code(result.name), code(miss.headline),
                                                  code_block(miss.detail)));
        }
    }
    return section;
}

Section errors_section(const Diagnostics& errors) {
    Section section{"### Errors\n\n"};
    for (const Diagnostic& error : errors) {
        const std::string place = error.place.file.empty() ? "" : code(format_place(error.place)) + ": ";
        section.rows.push_back({"- " + place + code(error.message) + "\n"});
        if (!error.detail.empty()) section.details.push_back(code_block(render_errors({error}, {})));
    }
    return section;
}

Section changes_section(const std::vector<Change>& changes) {
    if (changes.empty()) return {"Nothing has changed since the baseline.\n"};
    Section section{
        "### Since the baseline\n\n| Problem | Solution | Change | Detail |\n|---|---|---|---|\n"};
    for (const Change& change : changes) {
        const bool lost = change.kind == Change::Kind::lost_points;
        section.rows.push_back(
            {fmt::format("| {} | {} | {} | {} |\n", code_in_table(change.problem),
                         code_in_table(change.solution), table_cell(describe_kind(change.kind), lost),
                         code_in_table(change.message)),
             lost});
    }
    return section;
}

std::vector<Section> sections_of(const Report& report) {
    std::vector<Section> sections;
    if (report.is_class()) {
        const std::vector<Row> rows = scoreboard(report);
        sections.push_back(table("### Scoreboard", rows, 1, 3, rows[0].size()));
    }
    if (!report.errors.empty()) sections.push_back(errors_section(report.errors));
    if (report.changes) sections.push_back(changes_section(*report.changes));
    for (const ProblemReport& problem : report.problems) sections.push_back(problem_section(problem));
    if (!report.notes.empty()) {
        Section& notes = sections.emplace_back(Section{"### Notes\n\n"});
        for (const std::string& note : report.notes) notes.rows.push_back({"- " + code(note) + "\n"});
    }
    return sections;
}

std::string left_out(std::size_t count, std::string_view noun) {
    return count == 0 ? "" : "_" + count_of(count, noun) + " left out for lack of room._\n\n";
}

std::string render_section(const Section& section, std::size_t max_rows, std::size_t max_details) {
    const std::size_t rows = std::min(max_rows, section.rows.size());
    const auto all_urgent = static_cast<std::size_t>(std::ranges::count_if(section.rows, &Line::is_urgent));
    std::size_t urgent = std::min(rows, all_urgent);
    std::size_t others = rows - urgent;
    std::string text = section.head;
    for (const Line& row : section.rows) {
        std::size_t& room = row.is_urgent ? urgent : others;
        if (room == 0) continue;
        --room;
        text += row.text;
    }
    text += "\n" + left_out(section.rows.size() - rows, "row");
    const std::size_t details = std::min(max_details, section.details.size());
    for (std::size_t i = 0; i < details; ++i) text += section.details[i];
    return text + left_out(section.details.size() - details, "explanation");
}

}  // namespace

std::string render_markdown(const Report& report, std::size_t max_size) {
    const std::string headline = fmt::format("## {} {}\n\n", report.ok() ? "✅" : "❌", summary_line(report));
    const std::vector<Section> sections = sections_of(report);
    std::size_t rows = 0;
    std::size_t details = 0;
    for (const Section& section : sections) {
        rows = std::max(rows, section.rows.size());
        details = std::max(details, section.details.size());
    }
    for (;;) {
        std::string text = headline;
        for (const Section& section : sections) text += render_section(section, rows, details);
        if (text.size() <= max_size) return text;
        if (rows + details == 0) break;
        std::size_t& shrinking = details > 0 ? details : rows;
        shrinking = shrinking * 3 / 4;
    }
    const std::string bare = headline + left_out(sections.size(), "section");
    return bare.size() <= max_size ? bare : "";
}

}  // namespace grader::report
