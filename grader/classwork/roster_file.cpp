#include "classwork/roster_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "base/printable.hpp"
#include "classwork/names.hpp"

namespace grader::classwork {
namespace {

const Strings name_titles{"fullname", "studentname", "name", "student", "이름", "성명", "姓名", "氏名"};
const Strings first_name_titles{"firstname", "givenname", "first"};
const Strings last_name_titles{"lastname", "surname", "familyname", "last"};
const Strings other_titles{"id",       "identifier", "studentid",    "idnumber",
                           "username", "email",      "emailaddress", "학번"};
const Strings other_rows{"pointspossible", "muted", "total", "average", "합계", "평균"};

std::size_t filled_cells(const TableRow& row) {
    return row.cells.size() - static_cast<std::size_t>(std::count(row.cells.begin(), row.cells.end(), ""));
}

// "Student" may also be everyone's role.
bool has_known_title(const Table& table, std::size_t row) {
    const Strings& cells = table.rows[row].cells;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const std::string key = name_key(cells[i]);
        const auto has_it = [&](const TableRow& other) { return other.cells[i] == cells[i]; };
        if (key == "student" && std::count_if(table.rows.begin(), table.rows.end(), has_it) > 1) continue;
        if (contains(name_titles, key) || contains(last_name_titles, key) || contains(other_titles, key))
            return true;
    }
    return false;
}

// A title above the table fills fewer cells than its heading.
std::size_t find_heading(const Table& table) {
    std::size_t most = 0;
    for (const TableRow& row : table.rows) most = std::max(most, filled_cells(row));
    std::optional<std::size_t> first_full;
    for (std::size_t i = 0; i < std::min<std::size_t>(table.rows.size(), 20); ++i) {
        if (2 * filled_cells(table.rows[i]) <= most) continue;
        if (has_known_title(table, i)) return i;
        if (!first_full) first_full = i;
    }
    return first_full.value_or(0);
}

// Nothing for "1,000", which may be one or a thousand.
std::optional<long double> read_grade(std::string text) {
    const std::size_t comma = text.rfind(',');
    const std::size_t point = text.rfind('.');
    if (comma != std::string::npos && point == std::string::npos && text.size() - comma == 4)
        return std::nullopt;
    const bool comma_is_decimal = comma != std::string::npos && (point == std::string::npos || point < comma);
    text = comma_is_decimal ? replace_all(replace_all(text, ".", ""), ",", ".") : replace_all(text, ",", "");
    return parse_decimal(trim(text));
}

void find_grade_column(RosterFile& read, const std::string& wanted, Diagnostics& errors) {
    Roster& roster = read.roster;
    if (wanted.empty()) {
        // Only in Moodle's worksheet: elsewhere a grade may be a school year.
        if (read.column({"maximumgrade"})) roster.grade_column = read.column({"grade"});
        return;
    }
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < roster.titles.size(); ++i) {
        const std::string title = composed(roster.titles[i]);
        // Canvas puts the assignment's id after its name.
        if (title == composed(wanted) || name_key(title.substr(0, title.rfind(" ("))) == name_key(wanted))
            found.push_back(i);
    }
    if (found.size() == 1) {
        roster.grade_column = found.front();
        roster.adds_columns = false;
    } else {
        errors.push_back(
            {{read.file},
             fmt::format("{} column is called {}", found.empty() ? "no" : "more than one", in_quotes(wanted)),
             "The columns are: " + clip(join(roster.titles, ", "), 1000)});
    }
}

void find_max_grade(RosterFile& read, std::size_t grade_column, Diagnostics& errors) {
    const auto column = read.column({"maximumgrade"});
    for (std::size_t row = 0; row < read.roster.rows.size(); ++row) {
        const Strings& cells = read.roster.rows[row].cells;
        if (!column && name_key(cells[0]) != "pointspossible") continue;
        const std::string& text = cells[column.value_or(grade_column)];
        if (text.empty()) continue;
        const auto grade = read_grade(text);
        if (grade && *grade >= 0 && *grade <= 1e6) {
            read.roster.max_grade = to_points(static_cast<double>(*grade));
        } else {
            errors.push_back(
                {{read.file, read.lines[row]},
                 "the maximum grade must be a number such as 100 or 12.5, not " + in_quotes(text)});
        }
        return;
    }
}

}  // namespace

std::optional<std::size_t> RosterFile::column(const Strings& titles) const {
    for (const std::string& wanted : titles) {
        const auto found = std::find(title_keys.begin(), title_keys.end(), wanted);
        if (found != title_keys.end()) return static_cast<std::size_t>(found - title_keys.begin());
    }
    return std::nullopt;
}

std::size_t RosterFile::name_column() const {
    // GitHub Classroom's "name" is that of a profile.
    if (const auto titled = column(column({"githubusername"}) ? Strings{"identifier"} : name_titles))
        return *titled;
    if (const auto last = column(last_name_titles)) return *last;
    for (std::size_t i = 0; i < roster.titles.size() && !roster.rows.empty(); ++i) {
        const std::string& cell = roster.rows.back().cells[i];
        if (!cell.empty() && std::none_of(cell.begin(), cell.end(), is_digit) && !contains(cell, '@'))
            return i;
    }
    return 0;
}

std::string RosterFile::name_in(std::size_t row) const {
    const Strings& cells = roster.rows[row].cells;
    const auto filled = std::find_if(cells.begin(), cells.end(),
                                     [](const std::string& cell) { return !name_key(cell).empty(); });
    if (filled == cells.end()) return "";
    const std::string start = name_key(*filled);
    if (contains(other_rows, start) || start.starts_with("manualposting") || cells == roster.titles)
        return "";
    auto first = column(first_name_titles);
    auto last = column(last_name_titles);
    if (name_pair && !(first && last)) std::tie(first, last) = std::pair(*name_pair, *name_pair + 1);
    const std::string name = first && last ? cells[*first] + " " + cells[*last] : cells[name_column()];
    return composed(join(split_words(trim(name).empty() ? *filled : name), " "));
}

RosterFile read_roster(const std::string& file, const std::string& grade_column, Strings& notes,
                       Diagnostics& errors) {
    const std::size_t earlier_errors = errors.size();
    const Table table = read_table(file, errors);
    if (table.rows.empty()) {
        if (errors.size() == earlier_errors) errors.push_back({{file}, "the roster is empty"});
        return {};
    }
    if (!table.guessed_encoding.empty())
        notes.push_back(file + " is not UTF-8, and was read as " + table.guessed_encoding);
    const std::size_t heading = find_heading(table);
    RosterFile read{.file = file,
                    .roster = {.titles = table.rows[heading].cells, .separator = table.separator},
                    .heading_line = table.rows[heading].line,
                    .is_heading_guessed = !has_known_title(table, heading)};
    for (const std::string& title : read.roster.titles) read.title_keys.push_back(name_key(title));
    for (std::size_t i = heading + 1; i < table.rows.size(); ++i) {
        read.roster.rows.push_back({table.rows[i].cells});
        read.lines.push_back(table.rows[i].line);
    }
    read.roster.comment_column = read.column({"feedbackcomments"});
    find_grade_column(read, grade_column, errors);
    if (const auto column = read.roster.grade_column) find_max_grade(read, *column, errors);
    return read;
}

}  // namespace grader::classwork
