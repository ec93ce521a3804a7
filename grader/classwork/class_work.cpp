#include "classwork/class_work.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "base/printable.hpp"
#include "classwork/adjustments.hpp"
#include "classwork/enrolment.hpp"
#include "classwork/exports.hpp"
#include "classwork/lateness.hpp"
#include "classwork/overrides.hpp"
#include "classwork/student_table.hpp"

namespace grader::classwork {
namespace {

// Afterwards no two have the same label, nor the same name and id.
void label_students(std::vector<Student>& students) {
    std::map<std::string, std::size_t> namesakes;
    for (const Student& student : students) ++namesakes[student.name];
    std::set<std::string> labels;
    for (Student& student : students) {
        const std::string id = student.id;
        for (int number = 1; student.label.empty() || !labels.insert(student.label).second; ++number) {
            if (number > 1) student.id = fmt::format("{}#{}", id, number);
            const bool is_plain = student.id.empty() || (namesakes[student.name] == 1 && number == 1);
            student.label = is_plain ? student.name : fmt::format("{} ({})", student.name, student.id);
        }
    }
}

void add_roster(const ClassFiles& files, const std::string& encoding, const Exports& exports,
                ClassWork& work) {
    std::vector<Student> everyone;
    for (const std::vector<Student>& students : exports.students) append(everyone, students);
    RosterFile file =
        read_roster(files.roster, encoding, files.grade_column, everyone, work.notes, work.errors);
    if (!work.errors.empty()) return;
    auto [students, owners] = enrol(file, exports.students, work.notes, work.errors);
    work.students = std::move(students);
    label_students(work.students);
    for (std::size_t row = 0; row < owners.size(); ++row) {
        const auto owner = owners[row];
        if (owner) file.roster.rows[row].student = {work.students[*owner].name, work.students[*owner].id};
    }
    work.roster = std::move(file.roster);
}

std::set<std::size_t> select_students(const Strings& names, ClassWork& work) {
    std::set<std::size_t> selected;
    for (const std::string& name : names) {
        std::string why_not;
        if (const auto student = find_student(work.students, name, why_not)) {
            selected.insert(*student);
        } else {
            work.errors.push_back({.message = "--student: " + why_not});
        }
    }
    for (std::size_t i = 0; i < work.students.size() && names.empty(); ++i) selected.insert(i);
    return selected;
}

void require_a_program(const ClassFiles& files, const Workspace& workspace, ClassWork& work) {
    Strings reasons;
    for (const auto& [problem, programs] : work.by_problem) {
        for (const HandedIn& handed : programs) {
            if (handed.absence == Absence::none || handed.absence == Absence::stated) return;
            if (reasons.size() < 10) reasons.push_back(handed.program.name + ": " + handed.absent);
        }
    }
    append(reasons, work.notes);
    work.errors.push_back(
        {.message = fmt::format("there is nothing to judge in {}: expected files such as STUDENT/{}.cpp",
                                join(files.exports, ", "), workspace.problems.front().name),
         .detail = join(reasons, "\n")});
}

}  // namespace

ClassWork read_class(const ClassFiles& files, const Workspace& workspace, const Path& scratch) {
    Strings problems = workspace.configured_names;
    for (const Problem& problem : workspace.problems) problems.push_back(problem.name);
    const std::string& encoding = workspace.languages.front().encoding;
    ExportSettings settings{workspace.languages, problems};
    if (!files.layout.empty()) settings.layout = {.pattern = files.layout, .id_prefix = ""};
    Exports exports = read_exports(files.exports, settings, scratch);
    ClassWork work{.notes = exports.notes, .errors = exports.errors};
    if (!work.errors.empty()) return work;
    if (files.roster.empty()) {
        for (const std::vector<Student>& later : exports.students)
            add_later_export(work.students, later, work.notes);
        label_students(work.students);
    } else {
        add_roster(files, encoding, exports, work);
    }
    if (!work.errors.empty()) return work;
    const std::vector<StatedFiles> stated =
        files.overrides.empty()
            ? std::vector<StatedFiles>(work.students.size())
            : read_overrides(read_table(files.overrides, encoding, work.notes, work.errors), files.overrides,
                             work.students, problems, workspace.languages, work.errors);
    const std::set<std::size_t> selected = select_students(files.only_students, work);
    if (!work.errors.empty()) return work;

    std::vector<Student> students;
    bool needs_overrides = false;
    for (const std::size_t index : selected) {
        const Student& student = students.emplace_back(work.students[index]);
        StudentsPrograms found =
            find_programs(work.students[index], stated[index], workspace, exports.places);
        for (std::size_t i = 0; i < found.programs.size(); ++i) {
            needs_overrides = needs_overrides || found.programs[i].absence == Absence::unclear;
            work.by_problem[workspace.problems[i].name].push_back(std::move(found.programs[i]));
        }
        if (!found.passed_over.empty())
            work.notes.push_back(fmt::format("not judged, of {}: {}", student.label,
                                             clip(join(found.passed_over, ", "), 300)));
    }
    const std::vector<Student> everyone = std::exchange(work.students, std::move(students));
    if (needs_overrides)
        work.notes.emplace_back(
            "to say which file is meant, give --overrides a CSV file with rows of STUDENT,PROBLEM,FILE; "
            "the file \"none\" gives 0");
    require_a_program(files, workspace, work);
    if (!work.errors.empty()) return work;
    for (const Problem& problem : workspace.problems) {
        if (const auto& policy = problem.late ? problem.late : workspace.late)
            apply_late_policy(work, everyone, problem.name, *policy);
    }
    add_adjustments(work, everyone, problems, workspace);
    return work;
}

}  // namespace grader::classwork
