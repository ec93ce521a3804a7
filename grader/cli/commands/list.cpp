#include <algorithm>

#include "base/printable.hpp"
#include "cli/commands/commands.hpp"
#include "cli/engine.hpp"
#include "cli/output.hpp"
#include "cli/selection.hpp"
#include "scoring/skipping.hpp"

namespace grader::cli {
namespace {

struct ListOptions {
    Subject subject;
    bool names = false;

    void declare(Flags& flags) {
        subject.declare_problems(flags);
        flags.flag("--names", names, "Print only the names");
    }
};

using report::Row;

Row overview_row(const Problem& problem) {
    Strings subtasks;
    for (const Subtask& subtask : problem.rules.subtasks)
        subtasks.push_back(subtask.name + " " + format_points(subtask.points));
    return {{problem.name},
            {problem.title},
            {(problem.rules.time_inference ? "inferred" : format_time(problem.rules.limits.time)) + ", " +
             format_size(problem.rules.limits.memory)},
            {std::to_string(problem.rules.tests.size())},
            {std::to_string(problem.authoring.solutions.size())},
            {join(subtasks, ", ")}};
}

std::vector<Row> test_table(const Problem& problem) {
    std::vector<Row> rows{report::heading({"Test", "Subtasks", "Source"})};
    const std::vector<Indexes> memberships =
        memberships_of(problem.rules.subtasks, problem.rules.tests.size());
    for (std::size_t i = 0; i < problem.rules.tests.size(); ++i) {
        const TestCase& test = problem.rules.tests[i];
        Strings subtasks;
        for (const std::size_t subtask : memberships[i])
            subtasks.push_back(problem.rules.subtasks[subtask].name);
        const std::string source =
            test.generator ? test.generator->program.name + " " + shell_command(test.generator->arguments)
            : test.draw    ? "the spec"
            : test.input.empty() ? "generators.yaml"
                                 : display_path(test.input);
        rows.push_back({{test.name}, {join(subtasks, ", ")}, {source}});
    }
    return rows;
}

std::vector<Row> solution_table(const Problem& problem) {
    std::vector<Row> rows{report::heading({"Solution", "Expected"})};
    for (const Solution& solution : problem.authoring.solutions) {
        rows.push_back(
            {{solution.program.name}, {describe_expectation(problem.rules.subtasks, solution.expectation)}});
    }
    return rows;
}

Status list_problems(const ListOptions& options) {
    const Output output;
    Workspace workspace = open_workspace(options.subject);
    if (options.names) {
        for (const Problem& problem : workspace.problems) output.show(printable(problem.name) + "\n");
        return Status::ok;
    }
    for (Problem& problem : workspace.problems) {
        for (std::string& note : problem.origin.notes)
            note.insert(0, workspace.problems.size() > 1 ? problem.name + ": " : "");
        show_omissions(problem);
    }
    std::vector<Row> overview{
        report::heading({"Problem", "Title", "Limits", "Tests", "Solutions", "Subtasks"})};
    for (const Problem& problem : workspace.problems) overview.push_back(overview_row(problem));
    output.show(render_table(overview, output.screen()));
    if (options.subject.problems.empty()) return Status::ok;
    if (std::ranges::any_of(workspace.problems,
                            [](const Problem& problem) { return !problem.rules.conditions.empty(); })) {
        const Engine sorts_tests_into_subtasks(workspace, {});
    }
    for (const Problem& problem : workspace.problems) {
        output.show("\n" + render_table(test_table(problem), output.screen()));
        if (!problem.authoring.solutions.empty())
            output.show("\n" + render_table(solution_table(problem), output.screen()));
    }
    return Status::ok;
}

}  // namespace

Command list_command() {
    return make_command("list", "Show the problems, or one problem's subtasks, tests and solutions",
                        "grader list --problem library2", list_problems);
}

}  // namespace grader::cli
