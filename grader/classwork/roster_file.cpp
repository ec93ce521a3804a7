#include "classwork/roster_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "classwork/grade_column.hpp"
#include "classwork/names.hpp"

namespace grader::classwork {
namespace {

constexpr std::size_t max_rows_above_heading = 20;

std::size_t filled_cells(const TableRow& row) {
    return row.cells.size() - static_cast<std::size_t>(std::count(row.cells.begin(), row.cells.end(), ""));
}

// "Student" may also be everyone's role, and "No" an answer.
bool has_known_title(const Table& table, std::size_t row) {
    const Strings& cells = table.rows[row].cells;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const auto has_it = [&](const TableRow& other) { return other.cells[i] == cells[i]; };
        if (identity_part(cells[i]) == IdentityPart::none) continue;
        if (!contains(Strings{"student", "no", "학생"}, name_key(cells[i])) ||
            std::ranges::count_if(table.rows, has_it) == 1)
            return true;
    }
    return false;
}

// A title above the table fills fewer cells than its heading.
std::size_t find_heading(const Table& table) {
    std::size_t most = 0;
    for (const TableRow& row : table.rows) most = std::max(most, filled_cells(row));
    std::optional<std::size_t> first_full;
    for (std::size_t i = 0; i < std::min(table.rows.size(), max_rows_above_heading); ++i) {
        if (2 * filled_cells(table.rows[i]) <= most) continue;
        if (has_known_title(table, i)) return i;
        if (!first_full) first_full = i;
    }
    return first_full.value_or(0);
}

bool names_a_student(const Strings& cells, const std::vector<Student>& students) {
    std::set<std::string> keys;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        for (const std::string& text : {cells[i], i > 0 ? cells[i - 1] + " " + cells[i] : ""}) {
            for (const std::string& key : spellings_of(text)) keys.insert(key);
        }
    }
    return std::ranges::any_of(students,
                               [&](const Student& one) { return keys.contains(name_key(one.name)); });
}

}  // namespace

std::optional<std::size_t> RosterFile::column(const Strings& titles) const {
    for (const std::string& wanted : titles) {
        const auto found = std::find(title_keys.begin(), title_keys.end(), wanted);
        if (found != title_keys.end()) return static_cast<std::size_t>(found - title_keys.begin());
    }
    return std::nullopt;
}

std::optional<std::size_t> RosterFile::column_for(IdentityPart part) const {
    const IdentityColumn* found = find_by(identity, &IdentityColumn::part, part);
    return found != nullptr ? std::optional(found->index) : std::nullopt;
}

bool RosterFile::is_canvas_gradebook() const {
    return column({"id"}) && column({"section", "sisloginid", "sisuserid"}) &&
           column({"student", "lastname"});
}

bool RosterFile::is_canvas_preamble(std::size_t row) const {
    constexpr std::size_t most_rows = 2;
    const auto id = column({"id"});
    return id && row < most_rows && is_canvas_gradebook() && roster.rows[0].cells[*id].empty() &&
           roster.rows[row].cells[*id].empty();
}

std::size_t RosterFile::name_column() const {
    for (const IdentityPart part : {IdentityPart::name, IdentityPart::last_name, IdentityPart::account}) {
        if (const auto found = column_for(part)) return *found;
    }
    return identity.empty() ? 0 : identity.front().index;
}

std::string RosterFile::name_in(std::size_t row) const {
    static const Strings sums{"muted", "total", "average", "mean", "median", "합계", "평균"};
    const Strings& cells = roster.rows[row].cells;
    Strings filled;
    for (const IdentityColumn& own : identity) {
        if (!name_key(cells[own.index]).empty()) filled.push_back(cells[own.index]);
    }
    if (filled.empty() || (filled.size() == 1 && contains(sums, name_key(filled.front()))) ||
        is_row_of_maximums(cells) || is_canvas_preamble(row) || cells == roster.titles)
        return "";
    auto first = column_for(IdentityPart::first_name);
    auto last = column_for(IdentityPart::last_name);
    // Beside a first or a last name, a plain "Name" is the other.
    if (!first && last) first = column_for(IdentityPart::name);
    if (first && !last) last = column_for(IdentityPart::name);
    if (const auto rest = column_for(IdentityPart::none)) {
        first = column_for(IdentityPart::name);
        last = rest;
    }
    const std::string name = first && last ? cells[*first] + " " + cells[*last] : cells[name_column()];
    const std::string spaced = replace_all(trim(name).empty() ? filled.front() : name, "\u00a0", " ");
    return composed(join(split_words(spaced), " "));
}

std::string RosterFile::place_of(std::size_t row) const {
    return fmt::format("{}:{}", file, lines[row]);
}

RosterFile read_roster(const std::string& file, const std::string& encoding, const std::string& grade_column,
                       const std::vector<Student>& students, Strings& notes, Diagnostics& errors) {
    const std::size_t earlier_errors = errors.size();
    Table table = read_table(file, encoding, notes, errors);
    if (table.rows.empty()) {
        if (errors.size() == earlier_errors) errors.push_back({{file}, "the roster is empty"});
        return {};
    }
    const std::size_t heading = find_heading(table);
    const TableRow& first = table.rows[heading];
    const bool is_known = has_known_title(table, heading);
    const bool has_heading = is_known || !names_a_student(first.cells, students);
    if (has_heading && !is_known)
        notes.push_back(fmt::format("{}:{} was taken for the heading", file, first.line));
    RosterFile read{.file = file,
                    .roster = {.titles = has_heading ? first.cells : Strings(first.cells.size()),
                               .separator = table.separator},
                    .heading_line = first.line};
    read.title_keys = transformed(read.roster.titles, name_key);
    for (std::size_t i = heading + (has_heading ? 1 : 0); i < table.rows.size(); ++i) {
        const auto is_unsettled = [](const std::string& cell) { return cell.ends_with(unsettled_suffix); };
        if (std::ranges::any_of(table.rows[i].cells, is_unsettled)) continue;
        read.roster.rows.push_back({std::move(table.rows[i].cells)});
        read.lines.push_back(table.rows[i].line);
    }
    table.rows.resize(heading);
    read.roster.comment_column =
        read.column({"feedbackcomments", "feedbackalskommentar", "feedbackparcommentaires",
                     "comentariosderetroalimentación", "comentáriosdefeedback"});
    if (is_moodle_worksheet(read.roster))
        read.roster.status_column = read.column({"status", "statut", "estado"});
    find_grade_column(read, grade_column, errors);
    read.identity = find_identity_columns(read.roster);
    for (const IdentityColumn& column : read.identity) read.roster.identity_columns.push_back(column.index);
    find_scale(read, table.rows, errors);
    return read;
}

}  // namespace grader::classwork
