#include "classwork/grade_column.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/printable.hpp"
#include "classwork/names.hpp"

namespace grader::classwork {
namespace {

// As name keys. They title a column, or label a row.
bool names_maximum(const std::string& key) {
    static const Strings known = split_words(
        "max maximum maximumgrade maxgrade maximumpoints maxpoints maxpts maximumscore maxscore maximummark "
        "maxmark maximummarks maxmarks fullmarks pointspossible possiblepoints pointsavailable outof "
        "bestwertung "
        "höchstpunktzahl maximalpunktzahl möglichepunkte notemaximale pointspossibles calificaciónmáxima "
        "puntosposibles notamáxima avaliaçãomáxima pontospossíveis votomassimo maximumcijfer maximaltbetyg "
        "최고성적 최대성적 만점 배점 最大評点 満点 配点 最高分 满分 максимальнаяоценка");
    return contains(known, key);
}

// Without what platforms put after an assignment's name.
std::string assignment_in(const std::string& title) {
    std::size_t end = title.rfind(" (");
    for (const char* start : {" [", " Points Grade <"}) end = std::min(end, title.rfind(start));
    return title.substr(0, end);
}

struct StatedMaximum {
    std::string text;
    int line = 0;
};

// Blackboard's "[Total Pts: 20 Score]", Brightspace's "MaxPoints:20", Sakai's "[20]", and what people type.
std::optional<std::string> maximum_in_title(const std::string& title) {
    const std::string text = lowercase(title);
    const auto number_at = [&](std::size_t at) {
        at = std::min(text.find_first_not_of(" :.=", at), text.size());
        return text.substr(at, text.find_first_not_of("0123456789.,", at) - at);
    };
    for (const std::string_view before : {"total pts: up to", "total pts", "maxpoints", "max points",
                                          "maximum", "(max", "out of", " /", "(/"}) {
        const std::size_t at = text.rfind(before);
        if (at != std::string::npos && !number_at(at + before.size()).empty())
            return number_at(at + before.size());
    }
    const std::size_t bracket = text.find_last_of("([");
    const std::string number = bracket == std::string::npos ? "" : number_at(bracket + 1);
    if (number.empty()) return std::nullopt;
    const std::string unit = name_key(text.substr(text.find(number, bracket) + number.size()));
    const bool counts_points =
        contains(Strings{"p", "pt", "pts", "points", "marks", "punkte", "점", "点"}, unit);
    return counts_points || (unit.empty() && text[bracket] == '[') ? std::optional(number) : std::nullopt;
}

std::optional<std::size_t> column_of_maximums(const RosterFile& file, std::size_t grade) {
    const std::string& own = file.title_keys[grade];
    std::vector<std::size_t> general;
    for (std::size_t i = 0; i < file.title_keys.size(); ++i) {
        const std::string& key = file.title_keys[i];
        // Gradescope's "HW 1 - Max Points".
        if (!own.empty() && key.starts_with(own) && names_maximum(key.substr(own.size()))) return i;
        if (names_maximum(key) && i != grade) general.push_back(i);
    }
    if (general.size() == 1) return general.front();
    // In Moodle's worksheet it follows the grade, whatever it is called.
    const bool follows = contains(general, grade + 1) ||
                         (is_moodle_worksheet(file.roster) && grade + 1 < file.title_keys.size() &&
                          parse_grade(file.roster.rows.front().cells[grade + 1]));
    return follows ? std::optional(grade + 1) : std::nullopt;
}

std::vector<StatedMaximum> stated_maximums(const RosterFile& file, std::size_t grade,
                                           const std::vector<TableRow>& above) {
    std::vector<StatedMaximum> stated;
    if (const auto text = maximum_in_title(file.roster.titles[grade]))
        stated.push_back({*text, file.heading_line});
    for (const TableRow& row : above) {
        if (is_row_of_maximums(row.cells)) stated.push_back({row.cells[grade], row.line});
    }
    const auto column = column_of_maximums(file, grade);
    for (std::size_t row = 0; row < file.roster.rows.size(); ++row) {
        const Strings& cells = file.roster.rows[row].cells;
        if (is_row_of_maximums(cells) || (file.is_canvas_preamble(row) && parse_grade(cells[grade])))
            stated.push_back({cells[grade], file.lines[row]});
        if (column && !cells[*column].empty() && !file.name_in(row).empty())
            stated.push_back({cells[*column], file.lines[row]});
    }
    return stated;
}

std::optional<char> decimal_mark_in(const std::string& cell) {
    const std::size_t mark = cell.find_last_of(".,");
    if (mark == std::string::npos || cell.size() - mark > 3 || !parse_grade(cell)) return std::nullopt;
    return cell[mark];
}

// The platform reads numbers as it wrote them. The separator is only a sign of the spreadsheet's language.
char find_decimal_mark(const RosterFile& file, const std::vector<StatedMaximum>& maximums) {
    const Roster& roster = file.roster;
    for (const StatedMaximum& maximum : maximums) {
        if (const auto mark = decimal_mark_in(maximum.text)) return *mark;
    }
    for (const bool only_grades : {true, false}) {
        for (const RosterRow& row : roster.rows) {
            for (std::size_t i = 0; i < row.cells.size(); ++i) {
                if (only_grades ? i != roster.grade_column : contains(roster.identity_columns, i)) continue;
                if (const auto mark = decimal_mark_in(row.cells[i])) return *mark;
            }
        }
    }
    // Moodle reads a point in every language.
    return roster.separator == ';' && !is_moodle_worksheet(roster) ? ',' : '.';
}

// Why the column has a maximum that the roster does not tell.
std::optional<std::string> why_scale_is_unknown(const RosterFile& file, std::size_t grade) {
    const std::string& title = file.roster.titles[grade];
    if (is_moodle_worksheet(file.roster) && file.column({"scale"}))
        return "this assignment is graded on a scale of words, to which points cannot be converted";
    if (std::ranges::count_if(file.title_keys, names_maximum) > 1)
        return "several columns may hold the maximum of " + in_quotes(title);
    if (!file.column({"id"}) &&
        (glob_matches("*([0-9])", title) || glob_matches("*([0-9][0-9])", title) || title.ends_with("(100)")))
        return "the number in " + in_quotes(title) + " may be its maximum or not";
    return std::nullopt;
}

}  // namespace

std::optional<Points> parse_grade(std::string text) {
    const std::size_t comma = text.rfind(',');
    const std::size_t point = text.rfind('.');
    if (comma != std::string::npos && point == std::string::npos && text.size() - comma == 4)
        return std::nullopt;
    const bool comma_is_decimal = comma != std::string::npos && (point == std::string::npos || point < comma);
    text = comma_is_decimal ? replace_all(replace_all(text, ".", ""), ",", ".") : replace_all(text, ",", "");
    const auto number = parse_decimal(trim(text));
    if (!number || *number < -1e9 || *number > 1e9) return std::nullopt;
    return to_points(static_cast<double>(*number));
}

bool is_row_of_maximums(const Strings& cells) {
    constexpr std::size_t columns_for_label = 10;
    for (std::size_t i = 0; i < std::min(cells.size(), columns_for_label); ++i) {
        const std::string key = cells[i].size() < 40 ? name_key(cells[i]) : "";
        // Max is also a name.
        if (key != "max" && names_maximum(key)) return true;
    }
    return false;
}

void find_grade_column(RosterFile& file, const std::string& wanted, Diagnostics& errors) {
    Roster& roster = file.roster;
    if (wanted.empty()) {
        // Only in Moodle's worksheet: elsewhere a grade may be a school year.
        const auto maximum = std::ranges::find_if(file.title_keys, names_maximum);
        if (file.column({"maximumgrade"})) {
            roster.grade_column = file.column({"grade"});
        } else if (maximum != file.title_keys.end() && is_moodle_worksheet(roster) &&
                   maximum - file.title_keys.begin() > 1) {
            roster.grade_column = maximum - file.title_keys.begin() - 1;
        }
        return;
    }
    std::vector<std::size_t> exact;
    std::vector<std::size_t> alike;
    for (std::size_t i = 0; i < roster.titles.size(); ++i) {
        const std::string title = composed(roster.titles[i]);
        if (title == composed(wanted)) exact.push_back(i);
        if (name_key(assignment_in(title)) == name_key(wanted)) alike.push_back(i);
    }
    const std::vector<std::size_t>& found = alike.empty() ? exact : alike;
    const std::string columns = "The columns are: " + clip(join(roster.titles, ", "), 1000);
    if (found.size() != 1) {
        errors.push_back(
            {{file.file},
             fmt::format("{} column is called {}", found.empty() ? "no" : "more than one", in_quotes(wanted)),
             columns});
    } else if (identity_part(roster.titles[found.front()]) != IdentityPart::none) {
        errors.push_back(
            {{file.file}, in_quotes(wanted) + " says who a student is, and takes no marks", columns});
    } else {
        roster.grade_column = found.front();
        roster.adds_columns = false;
    }
}

void find_scale(RosterFile& file, const std::vector<TableRow>& above, Diagnostics& errors) {
    Roster& roster = file.roster;
    const auto grade = roster.grade_column;
    const auto maximums = grade ? stated_maximums(file, *grade, above) : std::vector<StatedMaximum>{};
    roster.decimal_mark = find_decimal_mark(file, maximums);
    if (const auto reason = grade && maximums.empty() ? why_scale_is_unknown(file, *grade) : std::nullopt)
        errors.push_back({{file.file, file.heading_line},
                          *reason,
                          R"(State the maximum in a row that starts with "Points Possible".)"});
    for (const auto& [text, line] : maximums) {
        const auto maximum = parse_grade(text);
        if (!maximum || *maximum <= 0)
            return errors.push_back(
                {{file.file, line},
                 "the maximum grade must be a number such as 100 or 12.5, not " + in_quotes(text)});
        if (roster.max_grade.value_or(*maximum) != *maximum)
            return errors.push_back({{file.file, line},
                                     fmt::format("the maximum grade is {} here, but {} on line {}", text,
                                                 maximums.front().text, maximums.front().line)});
        roster.max_grade = maximum;
    }
}

}  // namespace grader::classwork
