#include "cli/classroom.hpp"

#include <fmt/format.h>

#include "base/machine.hpp"
#include "classwork/class_report.hpp"
#include "classwork/name_pattern.hpp"
#include "cli/selection.hpp"
#include "store/session.hpp"

namespace grader::cli {
namespace {

using classwork::ClassWork;
using classwork::HandedIn;
using classwork::Student;

void check_class_folder(const std::string& flag, const std::string& folder, const Strings& exports) {
    if (folder.empty()) return;
    if (is_file(folder)) refuse(flag + " takes a folder, and " + folder + " is a file");
    for (const std::string& one : exports) {
        if (is_within(real_path(folder), real_path(one)))
            refuse(fmt::format("{} {} lies within {}, where it would be taken for a student's work", flag,
                               folder, one));
    }
}

}  // namespace

void ClassOptions::declare(Flags& flags) {
    flags.texts("--submissions", files.exports, "DIR|ZIP",
                "Grade a class: a folder for each student, or a platform's export; a later one counts");
    flags.text("--layout", files.layout, "PATTERN",
               "How the export names its entries, such as '{id}_{student}/'");
    flags.text("--feedback", feedback, "DIR", "Write a page for each student, without hidden tests' data");
    flags.text("--roster", files.roster, "FILE",
               "The gradebook's CSV, which --csv gives back with the marks");
    flags.text("--grade-column", files.grade_column, "NAME",
               "Fill in this column of the roster, and add none");
    flags.text("--overrides", files.overrides, "FILE",
               "Says which file is meant: CSV rows of STUDENT,PROBLEM,FILE");
    flags.texts("--student", files.only_students, "NAME", "Only the student with this name or id");
    flags.text("--sources", sources, "DIR", "Write the students' sources as JPlag and Dolos read them");
}

void ClassOptions::check(const Subject& subject, const ReportOptions& reports, bool is_partial,
                         bool is_shard) const {
    const std::pair<const char*, std::string> dependents[] = {{"--feedback", feedback},
                                                              {"--layout", files.layout},
                                                              {"--roster", files.roster},
                                                              {"--grade-column", files.grade_column},
                                                              {"--overrides", files.overrides},
                                                              {"--sources", sources},
                                                              {"--student", join(files.only_students, ",")}};
    for (const auto& [flag, value] : dependents) {
        if (!value.empty() && !is_class()) refuse(std::string(flag) + " is for a class: add --submissions");
    }
    if (is_class() && !subject.files.empty())
        refuse("--submissions takes no FILE", "For several exports, give --submissions before each.");
    if (!files.grade_column.empty() && files.roster.empty()) refuse("--grade-column needs --roster");
    if (const auto reason = files.layout.empty() ? std::nullopt : classwork::why_not_a_layout(files.layout))
        refuse("--layout: " + *reason,
               "Examples: '{id}_{student}/', '{student}/{time}/', '{student}-{file}'");
    if (is_class() && is_shard && !(feedback + reports.csv).empty())
        refuse("a shard has no final marks yet; give --feedback and --csv to grader merge");
    // For a shard, or to repeat one student's test, the roster only says who is meant.
    const std::string roster = files.only_students.empty() && !is_shard ? files.roster : "";
    if (is_class() && is_partial && !(feedback + roster + reports.csv).empty())
        refuse(
            "--feedback, --roster and a class's --csv give final marks, so they do not go with --subtask, "
            "--test or --watch");
    check_class_folder("--feedback", feedback, files.exports);
    check_class_folder("--sources", sources, files.exports);
}

ClassWork open_class(const classwork::ClassFiles& files, Workspace& workspace) {
    const auto session = std::make_shared<store::Session>(real_path(cache_folder()));
    workspace.leases.push_back(session);
    workspace.has_others_programs = true;
    for (const std::string& one : files.exports) workspace.hidden.push_back(real_path(one));
    ClassWork work = classwork::read_class(files, workspace, session->folder() / "class");
    refuse_if_any(work.errors);
    return work;
}

std::vector<workflow::Entrant> class_entrants(const ClassWork& work, const Problem& problem,
                                              const Subject& subject, const classwork::ClassFiles& files) {
    Strings repeat = same_settings(subject, "run", problem);
    for (const std::string& one : files.exports) add_option(repeat, "--submissions", one);
    // The overrides may use the roster's names.
    add_option(repeat, "--roster", files.roster);
    add_option(repeat, "--grade-column", files.grade_column);
    add_option(repeat, "--layout", files.layout);
    add_option(repeat, "--overrides", files.overrides);
    std::vector<workflow::Entrant> entrants;
    for (const HandedIn& handed : work.by_problem.at(problem.name)) {
        const Student& student = work.students[entrants.size()];
        workflow::Entrant& entrant =
            entrants.emplace_back(entrant_for({handed.program, {.overall = {}}}, problem, subject));
        entrant.student = student.name;
        entrant.absent = handed.absent;
        if (handed.stands_alone) continue;
        entrant.shrink_command.clear();
        entrant.repeat_command = repeat;
        add_option(entrant.repeat_command, "--student", student.label);
    }
    return entrants;
}

void put_sources(const ClassOptions& options, const ClassWork& work, Workspace& workspace, UserFiles& files) {
    if (options.sources.empty()) return;
    // Copies are looked for in the whole class, whoever is graded again.
    classwork::ClassFiles everyone = options.files;
    everyone.only_students.clear();
    classwork::put_source_tree(options.files.only_students.empty() ? work : open_class(everyone, workspace),
                               workspace.languages, options.sources, files);
}

}  // namespace grader::cli
