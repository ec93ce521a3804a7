#include "classwork/enrolment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/printable.hpp"
#include "classwork/exports.hpp"
#include "classwork/names.hpp"
#include "classwork/row_finder.hpp"

namespace grader::classwork {
namespace {

std::string with_id(const Student& student) {
    return student.id.empty() ? student.name : student.name + " (" + student.id + ")";
}

bool has_all_words_of(const std::string& longer, const std::string& shorter) {
    const Strings words = words_of(longer);
    return std::ranges::all_of(words_of(shorter),
                               [&](const std::string& word) { return contains(words, word); });
}

// What the roster says of one student of one export.
struct Placement {
    std::optional<std::size_t> row;
    bool is_by_id = false;
    RowNumbers possible;  // in place of a row, if there are two readings
    std::string doubt;
};

// Places the students of one export. Ids are compared within it, since Moodle's differ between assignments.
class ExportPlacer {
public:
    ExportPlacer(const RosterFile& file, const RowFinder& finder, const std::vector<Student>& students)
        : file_(file), students_(students) {
        for (const Student& student : students) {
            named_.push_back(finder.rows_called(student.name));
            // With anonymous marking, Moodle's "Participant_12" is the row "Participant 12".
            if (named_.back().empty() && !student.id.empty())
                named_.back() = finder.rows_called(student.name + student.id);
            narrow_by_accounts(named_.back(), student, finder);
        }
        find_id_column();
    }

    std::optional<std::size_t> id_column() const { return id_column_; }

    std::vector<Placement> place_all() const {
        std::vector<Placement> placements;
        std::map<std::size_t, Indexes> claims;
        for (std::size_t student = 0; student < students_.size(); ++student) {
            if (const auto row = placements.emplace_back(place(student)).row) claims[*row].push_back(student);
        }
        for (const auto& [row, rivals] : claims) {
            const auto by_id =
                std::ranges::count_if(rivals, [&](std::size_t one) { return placements[one].is_by_id; });
            for (const std::size_t student : rivals.size() > 1 ? rivals : Indexes{}) {
                if (by_id == 1 && placements[student].is_by_id) continue;
                const Student& rival = students_[rivals[student == rivals[0] ? 1 : 0]];
                placements[student] = {
                    .possible = {row},
                    .doubt =
                        fmt::format("{} also fits {}; add a column of ids or logins, or rename the folder",
                                    file_.place_of(row), with_id(rival))};
            }
        }
        return placements;
    }

private:
    // A login tells namesakes apart. If it points away from the name, both readings stay.
    static void narrow_by_accounts(RowNumbers& named, const Student& student, const RowFinder& finder) {
        for (const std::string& account : student.accounts) {
            const RowNumbers own = finder.rows_of_account(account);
            if (own.size() == 1 && named.contains(*own.begin())) named.clear();
            named.insert(own.begin(), own.end());
        }
    }

    std::map<std::string, RowNumbers> rows_by_id(std::size_t column) const {
        std::map<std::string, RowNumbers> rows;
        const bool has_prefix = column == 0 && is_moodle_worksheet(file_.roster);
        for (std::size_t row = 0; row < file_.roster.rows.size(); ++row) {
            const std::string& cell = file_.roster.rows[row].cells[column];
            if (!cell.empty()) rows[has_prefix ? number_ending(cell) : cell].insert(row);
        }
        return rows;
    }

    // A school's own numbers must not be taken for the platform's: the layout or the names have to bear it
    // out.
    void find_id_column() {
        const auto comes_from = [&](Platform from) {
            return contains_by(students_, &Student::platform, from);
        };
        std::size_t best = 0;
        for (const auto& [column, part] : file_.identity) {
            if (part != IdentityPart::number) continue;
            auto rows = rows_by_id(column);
            std::size_t agree = 0;
            std::size_t differ = 0;
            std::size_t present = 0;
            for (std::size_t student = 0; student < students_.size(); ++student) {
                if (students_[student].id.empty()) continue;
                const auto own = rows.find(students_[student].id);
                present += own != rows.end() ? 1U : 0U;
                if (named_[student].empty()) continue;
                ++(own != rows.end() && named_[student].contains(*own->second.begin()) ? agree : differ);
            }
            const bool is_plain_id = contains(Strings{"id", "identifier"}, file_.title_keys[column]);
            const bool is_platforms =
                (comes_from(Platform::moodle) && column == 0 && is_moodle_worksheet(file_.roster)) ||
                (comes_from(Platform::canvas) && is_plain_id && file_.is_canvas_gradebook());
            const std::size_t weight = is_platforms                                     ? SIZE_MAX
                                       : agree >= differ && agree > 0                   ? agree + 1
                                       : is_plain_id && 2 * present >= students_.size() ? 1
                                                                                        : 0;
            if (weight <= best) continue;
            best = weight;
            id_column_ = column;
            by_id_ = std::move(rows);
            shares_ids_ = agree > 0 || comes_from(Platform::canvas);
        }
    }

    // Moodle names a group's folder after the group, and with the group's own id.
    bool is_group(std::size_t student) const {
        const std::string key = name_key(students_[student].name);
        const auto column =
            file_.column({"group", "team", "gruppe", "groupe", "grupo", "gruppo", "그룹", "グループ"});
        return students_[student].platform == Platform::moodle && column &&
               std::ranges::any_of(file_.roster.rows,
                                   [&](const RosterRow& row) { return name_key(row.cells[*column]) == key; });
    }

    Placement place_by_id(std::size_t student, const RowNumbers& rows) const {
        const Student& own = students_[student];
        const RowNumbers& named = named_[student];
        const std::size_t row = *rows.begin();
        const std::string name = file_.name_in(row);
        // Canvas's ids are for life, so they outlast a change of name.
        const bool is_borne_out =
            named.contains(row) ||
            (named.empty() && (own.platform == Platform::canvas || file_.name_column() == id_column_ ||
                               has_all_words_of(own.name, name) || has_all_words_of(name, own.name)));
        if (rows.size() == 1 && is_borne_out) return {row, true};
        Placement unclear{.possible = rows};
        unclear.possible.insert(named.begin(), named.end());
        unclear.doubt = rows.size() > 1
                            ? fmt::format("{} have the same id; delete one", places_of(rows))
                            : fmt::format("the id {} is that of {} in {}{}; correct the roster", own.id, name,
                                          file_.place_of(row),
                                          named.empty() ? "" : ", but the name is in " + places_of(named));
        return unclear;
    }

    Placement place(std::size_t student) const {
        const Student& own = students_[student];
        // Its only row can be one that an earlier run has added.
        if (is_group(student))
            return {named_[student].size() == 1 && file_.name_in(*named_[student].begin()) == with_id(own)
                        ? std::optional(*named_[student].begin())
                        : std::nullopt};
        if (const auto rows = by_id_.find(own.id); rows != by_id_.end())
            return place_by_id(student, rows->second);
        RowNumbers rows = named_[student];
        // A row with another id is a namesake's.
        if (id_column_ && shares_ids_ && !own.id.empty())
            std::erase_if(
                rows, [&](std::size_t row) { return !file_.roster.rows[row].cells[*id_column_].empty(); });
        if (rows.size() == 1) return {*rows.begin()};
        if (rows.empty()) return {};
        return {
            .possible = rows,
            .doubt = fmt::format("the name fits {}; add a column with the platform's ids, or name the folder "
                                 "after a login or a number",
                                 places_of(rows))};
    }

    std::string places_of(const RowNumbers& rows) const {
        return clip(join(transformed(rows, [&](std::size_t row) { return file_.place_of(row); }), " and "),
                    200);
    }

    const RosterFile& file_;
    const std::vector<Student>& students_;
    std::vector<RowNumbers> named_;  // for each student, the rows that have their name
    std::optional<std::size_t> id_column_;
    std::map<std::string, RowNumbers> by_id_;
    bool shares_ids_ = false;  // if not, the roster is that of another assignment
};

// Names the column in which the students are, if its title does not say that it is theirs.
Diagnostic nobody_found(const RosterFile& file, const Student& example) {
    Diagnostic error{{file.file},
                     "no row has the name or id of a student who handed in, such as " + example.name};
    for (const RosterRow& row : file.roster.rows) {
        for (std::size_t i = 0; i < row.cells.size() && error.detail.empty(); ++i) {
            if (!row.cells[i].empty() && contains(spellings_of(row.cells[i]), name_key(example.name)))
                error.detail = fmt::format(
                    R"(It is in column {}, {}. If that says who a row is, call it "name", "login" or "id".)",
                    i + 1, in_quotes(file.roster.titles[i]));
        }
    }
    return error;
}

class Enrolment {
public:
    Enrolment(RosterFile& file, Strings& notes) : file_(file), finder_(file), notes_(notes) {}

    void add_export(const std::vector<Student>& students) {
        const ExportPlacer placer(file_, finder_, students);
        if (placer.id_column()) id_column_ = placer.id_column();
        const std::vector<Placement> placements = placer.place_all();
        std::vector<Student> strangers;
        for (std::size_t i = 0; i < students.size(); ++i) {
            const Placement& placement = placements[i];
            in_doubt_.insert(placement.possible.begin(), placement.possible.end());
            if (!placement.row) {
                strangers.emplace_back(students[i]).withheld_mark = placement.doubt;
            } else if (const auto [known, is_new] = by_row_.emplace(*placement.row, students[i]); !is_new) {
                add_later_work(known->second, students[i], placement);
            }
            if (placement.row && placement.is_by_id) by_row_.at(*placement.row).id = students[i].id;
            // A Moodle export with other ids is of another assignment than the worksheet.
            if (placement.row && (placement.is_by_id || students[i].platform == Platform::none))
                work_in_worksheet_[*placement.row] = by_row_.at(*placement.row).hand_ins.size() - 1;
        }
        add_later_export(strangers_, strangers, notes_);
    }

    bool found_anyone() const { return !by_row_.empty() || !in_doubt_.empty(); }

    Enrolled finish() {
        Enrolled enrolled;
        for (std::size_t row = 0; row < file_.roster.rows.size(); ++row) {
            const bool is_students =
                !file_.name_in(row).empty() && (by_row_.contains(row) || !in_doubt_.contains(row));
            enrolled.owners.push_back(is_students ? std::optional(enrolled.students.size()) : std::nullopt);
            if (is_students) enrolled.students.push_back(student_in(row));
        }
        for (Student& stranger : strangers_) {
            if (stranger.withheld_mark.empty())
                notes_.push_back(fmt::format("{} was not found in {}, and gets a row at its end",
                                             with_id(stranger), file_.file));
            file_.roster.rows.push_back({Strings(file_.roster.titles.size())});
            file_.roster.rows.back().cells[file_.name_column()] =
                with_id(stranger) + (stranger.withheld_mark.empty() ? "" : unsettled_suffix);
            enrolled.owners.emplace_back(enrolled.students.size());
            enrolled.students.push_back(std::move(stranger));
        }
        return enrolled;
    }

private:
    void add_later_work(Student& known, const Student& later, const Placement& placement) {
        const bool ids_differ =
            known.platform == later.platform && !later.id.empty() && !contains(known.ids, later.id);
        if (ids_differ && has_lasting_ids(later.platform))
            known.withheld_mark =
                fmt::format("{} fits the ids {} and {}; add a column with the platform's ids",
                            file_.place_of(*placement.row), known.id, later.id);
        known.add_work_of(later);
    }

    // Moodle's export has neither of these, and its worksheet has them for the latest work.
    void add_worksheet_facts(HandIn& work, const Strings& cells) const {
        if (const auto status = file_.roster.status_column) {
            const Strings words = words_of(cells[*status]);
            for (const char* late : {"late", "spät", "verspätet", "retard", "tarde", "retraso", "atrasado"})
                work.is_late = work.is_late || contains(words, late);
        }
        const auto modified = file_.column({"lastmodifiedsubmission"});
        if (modified && !work.time) work.time = parse_moment(cells[*modified]);
    }

    Student student_in(std::size_t row) {
        const std::string name = file_.name_in(row);
        const Strings& cells = file_.roster.rows[row].cells;
        const auto found = by_row_.find(row);
        if (found != by_row_.end()) {
            Student student = std::move(found->second);
            if (const auto work = work_in_worksheet_.find(row); work != work_in_worksheet_.end())
                add_worksheet_facts(student.hand_ins[work->second], cells);
            if (name == with_id(student)) return student;
            if (student.id.empty() && student.name != name) student.id = student.name;
            student.names.push_back(student.name = name);
            return student;
        }
        return {.name = name, .id = id_column_ ? number_ending(cells[*id_column_]) : "", .names = {name}};
    }

    RosterFile& file_;
    RowFinder finder_;
    Strings& notes_;
    std::optional<std::size_t> id_column_;
    std::map<std::size_t, Student> by_row_;
    std::map<std::size_t, std::size_t> work_in_worksheet_;  // by row, the hand-in that it tells of
    RowNumbers in_doubt_;
    std::vector<Student> strangers_;  // whom no row is known to be
};

}  // namespace

Enrolled enrol(RosterFile& roster, const std::vector<std::vector<Student>>& exports, Strings& notes,
               Diagnostics& errors) {
    Enrolment enrolment(roster, notes);
    for (const std::vector<Student>& students : exports) enrolment.add_export(students);
    for (const std::vector<Student>& students : exports) {
        if (enrolment.found_anyone() || students.empty()) continue;
        errors.push_back(nobody_found(roster, students.front()));
        return {};
    }
    return enrolment.finish();
}

}  // namespace grader::classwork
