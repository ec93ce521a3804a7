#include "cli/classroom.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/data.hpp"
#include "base/printable.hpp"
#include "classwork/names.hpp"
#include "classwork/source_tree.hpp"
#include "cli/cache_settings.hpp"
#include "cli/selection.hpp"
#include "report/html/feedback.hpp"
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

void describe_students(ProblemReport& report, const Problem& problem, const ClassWork& work) {
    for (std::size_t test = 0; test < problem.rules.tests.size(); ++test) {
        const TestCase& own = problem.rules.tests[test];
        if (own.is_hidden || (problem.origin.is_package() && !own.is_sample))
            report.hidden_tests.push_back(test);
    }
    for (std::size_t i = 0; i < report.results.size(); ++i) {
        const HandedIn& handed = work.by_problem.at(problem.name)[i];
        SolutionResult& result = report.results[i];
        result.student_id = work.students[i].id;
        result.is_late = handed.is_late;
        result.assumed = handed.assumed;
        if (handed.program.file.empty()) result.file.clear();
        name_unpacked_files(result, work.students[i]);
    }
}

// Beginners read to the end of the line or of the file, so the one that the grader adds can decide a mark.
void note_added_newlines(Report& report, const Workspace& workspace) {
    std::size_t count = 0;
    for (const Problem& problem : workspace.problems) {
        for (const TestCase& test : problem.rules.tests) {
            if (test.input.empty() || why_unreadable(test.input, max_test_size)) continue;
            const Data input = Data::from_file(test.input);
            // The last byte is 0 in UTF-16.
            if (input.size() > 0 &&
                !contains(std::string_view("\n\r\0", 3), input.read(input.size() - 1, 1).front()))
                ++count;
        }
    }
    if (count > 0)
        report.notes.push_back("programs got a last newline that the file lacks in the input of " +
                               count_of(count, "test"));
}

bool is_feedback_page(const Path& file) {
    return !why_unreadable(file, gib) &&
           Data::from_file(file).read(0, 1000).find("<title>grader: feedback for ") != std::string::npos;
}

void write_feedback(Report& report, const Path& folder) {
    std::vector<Standing> standings = rank_students(report);
    // Marks must not decide who gets which of two names that are alike.
    std::sort(standings.begin(), standings.end(),
              [](const Standing& left, const Standing& right) { return left.label < right.label; });
    std::set<std::string> names;
    std::vector<Path> pages;
    for (const Standing& standing : standings) {
        const Path& page =
            pages.emplace_back(folder / classwork::unused_file_name(standing.label, ".html", names));
        if ((is_file(page) || is_folder(page)) && !is_feedback_page(page))
            report.errors.push_back(
                {{page}, "--feedback would overwrite this, which is not a feedback page"});
    }
    if (!report.errors.empty()) return;
    make_folders(folder);
    for (std::size_t i = 0; i < pages.size(); ++i)
        replace_file(pages[i], report::render_feedback(report, standings[i]));
    report.notes.push_back(
        fmt::format("wrote {} to {}", count_of(pages.size(), "feedback page"), folder.native()));
    Strings stale;
    for (const Path& file : list_folder(folder)) {
        if (!contains(pages, file) && is_feedback_page(file)) stale.push_back(file.filename());
    }
    if (!stale.empty())
        report.notes.push_back("pages from an earlier run are still there: " + clip(join(stale, ", "), 200));
    Strings open;
    for (const ProblemReport& problem : report.problems) {
        if (problem.hidden_tests.empty()) open.push_back(problem.name);
    }
    if (!open.empty())
        report.notes.push_back(R"(the pages may show any test of )" + join(open, ", ") +
                               R"(, since none is "hidden" in config.json)");
}

void attach_roster(Report& report, const Roster& roster) {
    report.roster = roster;
    const std::vector<Standing> standings = rank_students(report);
    if (!roster.grade_column || standings.empty()) return;
    const Points full = full_marks(standings.front());
    report.notes.push_back(fmt::format("in the roster's column {}, {} points count as {}",
                                       in_quotes(roster.titles[*roster.grade_column]), format_points(full),
                                       format_points(roster.max_grade > 0 ? roster.max_grade : full)));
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

void ClassOptions::check(const Subject& subject, const ReportOptions& reports) const {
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
    for (const std::string& input : {files.roster, files.overrides}) {
        if (!input.empty() && !reports.csv.empty() && real_path(input) == real_path(reports.csv))
            refuse("--csv would overwrite " + input + "; name another file for the marks");
    }
    check_class_folder("--feedback", feedback, files.exports);
    check_class_folder("--sources", sources, files.exports);
}

ClassWork open_class(const classwork::ClassFiles& files, Workspace& workspace) {
    const auto session = std::make_shared<store::Session>(real_path(cache_folder()));
    workspace.leases.push_back(session);
    for (const std::string& one : files.exports) workspace.hidden.push_back(real_path(one));
    ClassWork work = classwork::read_class(files, workspace, session->folder() / "class");
    if (!work.errors.empty()) throw Refusal{work.errors};
    Strings reasons;
    for (const auto& [problem, programs] : work.by_problem) {
        for (const HandedIn& handed : programs) {
            if (handed.absent.empty()) return work;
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

void hand_back(Report& report, const ClassWork& work, const Workspace& workspace,
               const ClassOptions& options) {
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
    note_added_newlines(report, workspace);
    // Marks that lack a problem, or some of its tests, must not reach students.
    if (report.errors.empty()) {
        if (work.roster) attach_roster(report, *work.roster);
        if (!options.feedback.empty()) write_feedback(report, options.feedback);
    } else if (work.roster || !options.feedback.empty()) {
        report.notes.emplace_back("because of the errors, no page was written and no roster filled in");
    }
    if (!options.sources.empty())
        classwork::write_source_tree(work, workspace.languages, options.sources, report.errors);
}

}  // namespace grader::cli
