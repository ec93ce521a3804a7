#include "cli/selection.hpp"

#include <algorithm>

#include "base/printable.hpp"
#include "model/samples.hpp"

namespace grader::cli {

std::string expand_number(const std::string& pattern, const std::vector<TestCase>& tests) {
    if (!is_number(pattern) || contains_by(tests, &TestCase::name, pattern)) return pattern;
    Strings numbered;
    Strings samples;
    for (const TestCase& test : tests) {
        const std::string last = test.name.substr(test.name.find_last_not_of("0123456789") + 1);
        if (last.empty() || parse_integer(last) != parse_integer(pattern)) continue;
        (looks_like_sample(test) ? samples : numbered).push_back(test.name);
    }
    const Strings& meant = samples.empty() ? numbered : samples;
    if (meant.size() > 1) refuse("which test is " + pattern + ": " + clip(join(meant, " or "), 200) + "?");
    return meant.empty() ? pattern : meant.front();
}

std::vector<workflow::Assignment> select_tests(const Workspace& workspace, const TestFilter& filter) {
    std::vector<Subtask> subtasks;
    Strings tests;
    std::vector<workflow::Assignment> assignments;
    for (const Problem& problem : workspace.problems) {
        append(subtasks, problem.rules.subtasks);
        for (const TestCase& test : problem.rules.tests) tests.push_back(test.name);
        Strings patterns;
        for (const std::string& pattern : filter.tests) {
            patterns.push_back(expand_number(pattern, problem.rules.tests));
            if (patterns.back() != pattern) tests.push_back(pattern);
        }
        workflow::Assignment assignment = workflow::select(problem, filter.subtasks, patterns);
        if (problem.rules.tests.empty() || contains(assignment.selected_tests, true))
            assignments.push_back(std::move(assignment));
    }
    for (const std::string& name : filter.subtasks) {
        if (!index_of(subtasks, name)) refuse(unknown_subtask(subtasks, name));
    }
    for (const std::string& pattern : filter.tests) {
        if (std::ranges::none_of(tests, [&](const std::string& test) { return glob_matches(pattern, test); }))
            refuse("no test matches " + in_quotes(pattern) + did_you_mean(pattern, tests));
    }
    if (assignments.empty()) refuse("no test matches both --test and --subtask");
    return assignments;
}

workflow::Entrant entrant_for(const Solution& solution, const Problem& problem, const Subject& subject) {
    const auto command = [&](const std::string& name) {
        Strings words = same_settings(subject, name, problem);
        words.push_back(as_argument(solution.program, problem));
        return words;
    };
    const bool can_shrink = solution.program.language != answers_language &&
                            (problem.rules.reference || !problem.rules.needs_answers()) &&
                            can_validate(problem);
    return {.solution = solution,
            .repeat_command = command("run"),
            .shrink_command = can_shrink ? command("stress") : Strings{}};
}

std::vector<workflow::Entrant> entrants_for(const Problem& problem, const Workspace& workspace,
                                            const Subject& subject) {
    std::vector<workflow::Entrant> entrants;
    const auto add = [&](const Solution& solution) {
        entrants.emplace_back(entrant_for(solution, problem, subject)).may_use_cache = subject.files.empty();
    };
    for (const std::string& file : subject.files) {
        if (subject.problems.empty() && !contains(workspace::implied_problems(workspace, file), problem.name))
            continue;
        const Solution* listed = workspace::listed_as(problem, file);
        Solution solution = listed != nullptr ? *listed : Solution{};
        if (listed == nullptr || !subject.language.empty()) {
            solution.program =
                as_solution(workspace::program_from(file, subject.language, problem, workspace.languages),
                            problem, workspace.languages);
        }
        add(solution);
    }
    if (!subject.files.empty()) return entrants;
    for (const Solution& solution : problem.authoring.solutions) add(solution);
    if (entrants.empty() && problem.rules.reference) add({*problem.rules.reference});
    return entrants;
}

void add_option(Strings& command, const std::string& flag, const std::string& value) {
    if (!value.empty())
        append(command, value.starts_with('-') ? Strings{flag + "=" + value} : Strings{flag, value});
}

Strings same_settings(const Subject& subject, const std::string& command, const Problem& problem) {
    Strings words{program_name(), command};
    // A source finds its own tests again.
    if (!subject.problems.empty() || problem.origin.kind != Origin::Kind::test_folder)
        add_option(words, "--problem", problem.origin.selector);
    add_option(words, "--reference", subject.reference);
    add_option(words, "--time-limit-ms",
               subject.time_limit_ms > 0 ? std::to_string(subject.time_limit_ms) : "");
    add_option(words, "--memory-limit-mib",
               subject.memory_limit_mib > 0 ? std::to_string(subject.memory_limit_mib) : "");
    add_option(words, "--checker", subject.checker);
    add_option(words, "--interactor", subject.interactor);
    add_option(words, "--scorer", subject.scorer);
    add_option(words, "--goal", subject.goal);
    add_option(words, "--input-file", subject.input_file);
    add_option(words, "--output-file", subject.output_file);
    for (const std::string& flags : subject.build_flags) add_option(words, "--flags", flags);
    if (subject.debug && command == "run") words.emplace_back("--debug");
    add_option(words, "--language", subject.language);
    add_option(words, "--source-encoding", subject.source_encoding);
    return words;
}

std::string how_to_confirm(const Subject& subject, const Problem& problem) {
    Strings command{program_name(), "spec"};
    add_option(command, "--problem", problem.origin.selector);
    if (problem.origin.selector.empty() && !subject.files.empty()) command.push_back(subject.files.front());
    return "`" + shell_command(command) +
           "` prints the guess. Correct it by the statement, and pass it as --spec.";
}

std::string as_argument(const Program& program, const Problem& problem) {
    const bool is_unpacked =
        (is_file(problem.origin.selector) && is_within(program.file, problem.origin.folder)) ||
        (program.language == answers_language && is_file(program.name));
    const std::string path = is_unpacked ? program.name : display_path(program.file);
    return path.starts_with('-') ? "./" + path : path;
}

}  // namespace grader::cli
