#include "cli/selection.hpp"

#include <algorithm>

#include "base/printable.hpp"
namespace grader::cli {

std::vector<workflow::Assignment> select_tests(const Workspace& workspace, const TestFilter& filter) {
    std::vector<Subtask> subtasks;
    Strings tests;
    std::vector<workflow::Assignment> assignments;
    for (const Problem& problem : workspace.problems) {
        append(subtasks, problem.rules.subtasks);
        for (const TestCase& test : problem.rules.tests) tests.push_back(test.name);
        workflow::Assignment assignment = workflow::select(problem, filter.subtasks, filter.tests);
        if (problem.rules.tests.empty() || contains(assignment.selected_tests, true))
            assignments.push_back(std::move(assignment));
    }
    for (const std::string& name : filter.subtasks) {
        if (!index_of(subtasks, name)) refuse(unknown_subtask(subtasks, name));
    }
    for (const std::string& pattern : filter.tests) {
        if (std::none_of(tests.begin(), tests.end(),
                         [&](const std::string& test) { return glob_matches(pattern, test); })) {
            refuse("no test matches " + in_quotes(pattern) + did_you_mean(pattern, tests));
        }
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
    const auto add = [&](const Solution& solution, bool may_use_cache) {
        entrants.push_back(entrant_for(solution, problem, subject));
        entrants.back().may_use_cache = may_use_cache;
    };
    for (const std::string& file : subject.files) {
        if (subject.problems.empty() && !contains(implied_problems(workspace, file), problem.name)) continue;
        const Solution* listed = listed_as(problem, file);
        Solution solution = listed != nullptr ? *listed : Solution{};
        if (listed == nullptr || !subject.language.empty()) {
            solution.program = as_solution(program_from(file, subject.language, problem, workspace.languages),
                                           problem, workspace.languages);
        }
        add(solution, false);
    }
    if (!subject.files.empty()) return entrants;
    for (const Solution& solution : problem.authoring.solutions) add(solution, true);
    if (entrants.empty() && problem.rules.reference) add({*problem.rules.reference}, true);
    return entrants;
}

void add_option(Strings& command, const std::string& flag, const std::string& value) {
    if (!value.empty())
        append(command, value.starts_with('-') ? Strings{flag + "=" + value} : Strings{flag, value});
}

Strings same_settings(const Subject& subject, const std::string& command, const Problem& problem) {
    Strings words{program_name(), command};
    const auto add = [&](const std::string& flag, const std::string& value) {
        add_option(words, flag, value);
    };
    add("--problem", problem.origin.selector);
    add("--reference", subject.reference);
    add("--time-limit-ms", subject.time_limit_ms > 0 ? std::to_string(subject.time_limit_ms) : "");
    add("--memory-limit-mib", subject.memory_limit_mib > 0 ? std::to_string(subject.memory_limit_mib) : "");
    add("--checker", subject.checker);
    add("--interactor", subject.interactor);
    add("--input-file", subject.input_file);
    add("--output-file", subject.output_file);
    for (const std::string& flags : subject.build_flags) add("--flags", flags);
    if (subject.debug && command == "run") words.emplace_back("--debug");
    add("--language", subject.language);
    add("--source-encoding", subject.source_encoding);
    return words;
}

std::string as_argument(const Program& program, const Problem& problem) {
    const bool is_unpacked =
        (is_file(problem.origin.selector) && is_within(program.file, problem.origin.folder)) ||
        (program.language == answers_language && is_file(program.name));
    const std::string path = is_unpacked ? program.name : display_path(program.file);
    return path.starts_with('-') ? "./" + path : path;
}

}  // namespace grader::cli
