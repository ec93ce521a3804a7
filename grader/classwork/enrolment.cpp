#include "classwork/enrolment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/interrupt.hpp"
#include "classwork/names.hpp"

namespace grader::classwork {
namespace {

constexpr std::size_t max_naming_columns = 30;

using RowNumbers = std::vector<std::size_t>;

// The rows by one column, or by two beside each other, such as the first and the last name. Titles are in
// any language, so the students' names show which is the right one.
class NameIndex {
public:
    NameIndex(const Roster& roster, std::size_t first, std::size_t last) {
        throw_if_interrupted();
        if (first != last) pair = first;
        for (std::size_t row = 0; row < roster.rows.size(); ++row) {
            const Strings& cells = roster.rows[row].cells;
            const std::string text = first == last ? cells[first] : cells[first] + " " + cells[last];
            if (cells[first].empty() || cells[last].empty() || text.size() > 200) continue;
            exact_[name_key(text)].push_back(row);
            if (contains(text, '@')) alike_[name_key(text.substr(0, text.find('@')))].push_back(row);
            // The family name may come first or last.
            Strings words = split_words(replace_all(text, ",", " "));
            for (std::size_t turn = 1; turn < words.size() && words.size() < 8; ++turn) {
                std::rotate(words.begin(), words.begin() + 1, words.end());
                alike_[name_key(join(words, ""))].push_back(row);
            }
        }
    }

    RowNumbers rows_of(const Strings& keys) const {
        for (const auto* index : {&exact_, &alike_}) {
            for (const std::string& key : keys) {
                if (const auto found = index->find(key); found != index->end()) return found->second;
            }
        }
        return {};
    }

    std::size_t hits = 0;
    std::optional<std::size_t> pair;  // its first column, if it has two

private:
    std::map<std::string, RowNumbers> exact_;
    std::map<std::string, RowNumbers> alike_;
};

Strings keys_of(const Student& student) {
    Strings keys;
    for (const std::string& name : student.names) keys.push_back(name_key(name));
    // With anonymous marking, Moodle's "Participant_12" is the row "Participant 12".
    for (const std::string& id : student.ids) keys.push_back(name_key(student.name + id));
    std::erase(keys, "");
    return keys;
}

// "Participant 12" gives "12".
std::string number_ending(const std::string& cell) {
    return cell.substr(cell.find_last_not_of("0123456789") + 1);
}

class Enrolment {
public:
    Enrolment(RosterFile& file, std::vector<Student>& students, Strings& notes)
        : file_(file), rows_(file.roster.rows), students_(students), notes_(notes) {}

    std::vector<std::optional<std::size_t>> run(Diagnostics& errors) {
        if (file_.is_heading_guessed) check_heading();
        owners_.resize(rows_.size());
        find_by_name();
        find_id_column();
        for (std::size_t student = 0; student < students_.size(); ++student) place_by_id(student);
        for (std::size_t student = 0; student < students_.size(); ++student) place_by_name(student);
        if (placed_.empty() && contested_.empty() && !students_.empty()) {
            errors.push_back(
                {{file_.file},
                 "no row has the name or id of a student who handed in, such as " + students_.front().name});
            return {};
        }
        const std::size_t handed_in = students_.size();
        for (std::size_t row = 0; row < rows_.size(); ++row) name_after_row(row);
        for (std::size_t student = 0; student < handed_in; ++student) {
            if (!placed_.contains(student)) add_row(student);
        }
        return std::move(owners_);
    }

private:
    void check_heading() {
        const Roster heading{.rows = {{file_.roster.titles}}};
        for (std::size_t column = 0; column < std::min(file_.roster.titles.size(), max_naming_columns);
             ++column) {
            const NameIndex one(heading, column, column);
            const NameIndex two(heading, column > 0 ? column - 1 : 0, column);
            for (const Student& student : students_) {
                if (one.rows_of(keys_of(student)).empty() && two.rows_of(keys_of(student)).empty()) continue;
                rows_.insert(rows_.begin(), {file_.roster.titles});
                file_.lines.insert(file_.lines.begin(), file_.heading_line);
                file_.roster.titles.assign(file_.roster.titles.size(), "");
                return;
            }
        }
        notes_.push_back(fmt::format("{}:{} was taken for the heading", file_.file, file_.heading_line));
    }

    void find_by_name() {
        std::vector<Strings> keys;
        keys.reserve(students_.size());
        for (const Student& student : students_) keys.push_back(keys_of(student));
        std::vector<NameIndex> indexes;
        for (const std::size_t span : {0U, 1U}) {
            for (std::size_t first = 0;
                 first + span < std::min(file_.roster.titles.size(), max_naming_columns); ++first) {
                NameIndex index(file_.roster, first, first + span);
                for (const Strings& own : keys) index.hits += index.rows_of(own).empty() ? 0U : 1U;
                if (index.hits > 0) indexes.push_back(std::move(index));
            }
        }
        std::stable_sort(indexes.begin(), indexes.end(), [](const NameIndex& left, const NameIndex& right) {
            return left.hits > right.hits;
        });
        if (!indexes.empty()) file_.name_pair = indexes.front().pair;
        named_.resize(students_.size());
        for (std::size_t student = 0; student < students_.size(); ++student) {
            for (std::size_t i = 0; i < indexes.size() && named_[student].empty(); ++i) {
                named_[student] = indexes[i].rows_of(keys[student]);
                if (i > 0) doubtful_.insert(student);
                // In another column, a number is likely a mark.
                std::erase_if(keys[student], is_number);
            }
        }
    }

    // A school's own numbers must not be taken for the platform's, so the names have to bear a column out.
    void find_id_column() {
        std::size_t best = 0;
        for (std::size_t column = 0; column < std::min(file_.roster.titles.size(), max_naming_columns);
             ++column) {
            std::size_t agree = 0;
            std::size_t differ = 0;
            for (std::size_t student = 0; student < students_.size(); ++student) {
                const Strings& ids = students_[student].ids;
                const auto has_id = [&](std::size_t row) {
                    return contains(ids, number_ending(rows_[row].cells[column]));
                };
                if (!ids.empty() && !named_[student].empty())
                    ++(std::any_of(named_[student].begin(), named_[student].end(), has_id) ? agree : differ);
            }
            if (agree < differ || agree <= best) continue;
            best = agree;
            id_column_ = column;
        }
        const bool is_from_canvas = file_.column({"section"}) && file_.column({"sisloginid"}) &&
                                    !students_.empty() && students_.front().platform == Platform::canvas;
        if (!id_column_ && is_from_canvas) id_column_ = file_.column({"id"});
        if (!id_column_ && file_.column({"maximumgrade"})) id_column_ = file_.column({"identifier"});
    }

    void place_by_id(std::size_t student) {
        for (std::size_t row = 0; row < rows_.size() && id_column_; ++row) {
            if (owners_[row] ||
                !contains(students_[student].ids, number_ending(rows_[row].cells[*id_column_])))
                continue;
            owners_[row] = student;
            placed_.insert(student);
            return;
        }
    }

    void place_by_name(std::size_t student) {
        const Student& own = students_[student];
        // A namesake's row is not theirs, since Canvas's ids never change.
        if (placed_.contains(student) || (id_column_ && own.platform == Platform::canvas)) return;
        RowNumbers free = named_[student];
        std::erase_if(free, [&](std::size_t row) { return owners_[row].has_value(); });
        if (free.empty()) return;
        bool is_contested = free.size() > 1;
        for (std::size_t other = 0; other < students_.size(); ++other) {
            const bool has_better_claim = doubtful_.contains(student) || !doubtful_.contains(other);
            is_contested = is_contested || (other != student && !placed_.contains(other) &&
                                            has_better_claim && contains(named_[other], free[0]));
        }
        if (is_contested) {
            contested_.insert(free.begin(), free.end());
            return;
        }
        owners_[free[0]] = student;
        placed_.insert(student);
        if (doubtful_.contains(student) || (id_column_ && !own.ids.empty()))
            notes_.push_back(
                fmt::format("{}:{} was taken for {}", file_.file, file_.lines[free[0]], with_id(own)));
    }

    void name_after_row(std::size_t row) {
        const std::string name = file_.name_in(row);
        if (name.empty()) return;
        if (const auto owner = owners_[row]) {
            Student& student = students_[*owner];
            if (student.id.empty() && student.name != name) student.id = student.name;
            student.names.push_back(student.name = name);
        } else if (contested_.contains(row)) {
            notes_.push_back(
                fmt::format("{}:{} gets no marks, since the name {} does not tell students apart; add a "
                            "column with the platform's ids",
                            file_.file, file_.lines[row], name));
        } else {
            owners_[row] = students_.size();
            students_.push_back({.name = name,
                                 .id = id_column_ ? number_ending(rows_[row].cells[*id_column_]) : "",
                                 .names = {name}});
        }
    }

    void add_row(std::size_t student) {
        Strings cells(file_.roster.titles.size());
        cells[file_.name_column()] = with_id(students_[student]);
        notes_.push_back(fmt::format("{} was not found in {}, and gets a row at its end",
                                     with_id(students_[student]), file_.file));
        rows_.push_back({cells});
        owners_.emplace_back(student);
    }

    static std::string with_id(const Student& student) {
        return student.id.empty() ? student.name : student.name + " (" + student.id + ")";
    }

    RosterFile& file_;
    std::vector<RosterRow>& rows_;
    std::vector<Student>& students_;
    Strings& notes_;
    std::vector<RowNumbers> named_;   // for each student, the rows that have their name
    std::set<std::size_t> doubtful_;  // students whose name is not in the column where most are
    std::optional<std::size_t> id_column_;
    std::vector<std::optional<std::size_t>> owners_;
    std::set<std::size_t> placed_;
    std::set<std::size_t> contested_;  // rows
};

}  // namespace

std::vector<std::optional<std::size_t>> enrol(RosterFile& roster, std::vector<Student>& students,
                                              Strings& notes, Diagnostics& errors) {
    return Enrolment(roster, students, notes).run(errors);
}

}  // namespace grader::classwork
