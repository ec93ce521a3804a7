#include "cli/classroom.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/printable.hpp"
#include "classwork/source_tree.hpp"
#include "classwork/stub_secrets.hpp"
#include "cli/cache_settings.hpp"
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

// Temporary folders mean nothing to the reader.
Substitutions unpacked_names(const Student& student) {
    Substitutions names;
    for (const classwork::HandIn& work : student.hand_ins) {
        for (const auto& [root, name] : work.unpacked) {
            names.emplace_back(display_path(root) + "/", fmt::format("{}/{}", student.label, name));
            names.emplace_back(display_path(root) + "\n", student.label + "\n");
        }
    }
    return names;
}

void name_unpacked_files(SolutionResult& result, const Student& student) {
    const Substitutions names = unpacked_names(student);
    if (names.empty()) return;
    const auto rename = [&](std::string& text) {
        text = substitute(text + "\n", names);
        text.pop_back();
    };
    for (std::string* text : {&result.file, &result.compile_error, &result.warnings}) rename(*text);
    for (TestResult& test : result.tests) {
        rename(test.message);
        if (!test.evidence) continue;
        const auto evidence = std::make_shared<Evidence>(*test.evidence);
        rename(evidence->error_output);
        if (evidence->diagnosis) rename(evidence->diagnosis->place.file);
        test.evidence = evidence;
    }
}

void hide_stubs(SolutionResult& result, const HandedIn& handed, const Problem& problem) {
    if (handed.program.extra_sources.empty() && handed.program.overlay.empty()) return;
    std::vector<Path> own_files;
    own_files.reserve(handed.files.size());
    for (const classwork::WorkFile& file : handed.files) own_files.push_back(file.path);
    const classwork::StubSecrets secrets(handed.program, problem, own_files);
    const auto hide = [&](std::string& text) { text = secrets.removed_from(text); };
    hide(result.compile_error);
    for (TestResult& test : result.tests) {
        if (test.verdict == Verdict::RE) hide(test.message);
        if (!test.evidence || test.evidence->error_output.empty()) continue;
        const auto evidence = std::make_shared<Evidence>(*test.evidence);
        hide(evidence->error_output);
        test.evidence = evidence;
    }
}

void describe_students(ProblemReport& report, const Problem& problem, const ClassWork& work) {
    for (std::size_t test = 0; test < problem.rules.tests.size(); ++test) {
        const TestCase& own = problem.rules.tests[test];
        if (own.is_hidden || (!problem.origin.is_config() && !own.is_sample))
            report.hidden_tests.push_back(test);
    }
    for (std::size_t i = 0; i < report.results.size(); ++i) {
        const HandedIn& handed = work.by_problem.at(problem.name)[i];
        SolutionResult& result = report.results[i];
        result.student_id = work.students[i].id;
        result.is_late = handed.is_late;
        result.assumed = handed.assumed;
        if (handed.program.file.empty()) result.file.clear();
        result.absence = handed.absence;
        name_unpacked_files(result, work.students[i]);
        if (!report.hidden_tests.empty()) hide_stubs(result, handed, problem);
    }
}

}  // namespace

void ClassOptions::declare(Flags& flags) {
    flags.texts("--submissions", files.exports, "DIR|ZIP",
                "Grade a class: a folder for each student, or a platform's export; a later one counts");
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

void ClassOptions::check(const Subject& subject, const ReportOptions& reports, bool is_partial) const {
    const std::pair<const char*, std::string> dependents[] = {{"--feedback", feedback},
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
    if (is_class() && is_partial && !(feedback + files.roster + reports.csv).empty())
        refuse(
            "--feedback, --roster and a class's --csv give final marks, so they do not go with --subtask, "
            "--test, "
            "--shard or --watch");
    check_class_folder("--feedback", feedback, files.exports);
    check_class_folder("--sources", sources, files.exports);
}

ClassWork open_class(const classwork::ClassFiles& files, Workspace& workspace) {
    const auto session = std::make_shared<store::Session>(real_path(cache_folder()));
    workspace.leases.push_back(session);
    workspace.has_others_programs = true;
    for (const std::string& one : files.exports) workspace.hidden.push_back(real_path(one));
    ClassWork work = classwork::read_class(files, workspace, session->folder() / "class");
    if (!work.errors.empty()) throw Refusal{work.errors};
    Strings reasons;
    for (const auto& [problem, programs] : work.by_problem) {
        for (const HandedIn& handed : programs) {
            if (handed.absent.empty() || handed.absence == Absence::stated) return work;
            if (reasons.size() < 10) reasons.push_back(handed.program.name + ": " + handed.absent);
        }
    }
    append(reasons, work.notes);
    refuse(fmt::format("there is nothing to judge in {}: expected files such as STUDENT/{}.cpp",
                       join(files.exports, ", "), workspace.problems.front().name),
           join(reasons, "\n"));
}

std::vector<workflow::Entrant> class_entrants(const ClassWork& work, const Problem& problem,
                                              const Subject& subject, const classwork::ClassFiles& files) {
    Strings repeat = same_settings(subject, "run", problem);
    for (const std::string& one : files.exports) add_option(repeat, "--submissions", one);
    // The overrides may use the roster's names.
    add_option(repeat, "--roster", files.roster);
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

void describe_class(Report& report, const ClassWork& work, const Workspace& workspace) {
    for (ProblemReport& judged : report.problems) {
        for (const Problem& problem : workspace.problems) {
            if (problem.name == judged.name) describe_students(judged, problem, work);
        }
    }
    for (const Student& student : work.students) {
        const Substitutions names = unpacked_names(student);
        for (std::string& note : report.notes) note = substitute(note, names);
    }
    append(report.notes, work.notes);
    report.roster = work.roster;
    for (const Student& student : work.students) {
        if (!student.withheld_mark.empty())
            report.withheld_marks[{student.name, student.id}] = student.withheld_mark;
    }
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
