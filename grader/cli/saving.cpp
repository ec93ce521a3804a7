#include "cli/saving.hpp"

#include <fmt/format.h>

#include "base/printable.hpp"
#include "base/user_files.hpp"
#include "cli/selection.hpp"
#include "cli/status.hpp"
#include "formats/config/config.hpp"
#include "formats/config/edit.hpp"

namespace grader::cli {

FolderLock lock_workspace() {
    return FolderLock(formats::find_config(".").value_or("./config.json").parent_path());
}

void require_test_folder(const Problem& problem, const Subject& subject) {
    if (!problem.origin.test_folder.empty()) return;
    const Path source = subject.files.empty() ? "" : subject.files.front();
    if (!subject.problems.empty() || !lowercase(source.stem().native()).starts_with(lowercase(problem.name)))
        refuse("the problem " + problem.name + " has no folder for new tests");
    refuse(fmt::format("is {} for the problem {}? Only its name says so, and nothing was saved",
                       source.native(), problem.name),
           fmt::format("If it is, name the source of {} instead. If it is not, first make a folder {} among "
                       "the tests.",
                       problem.name, in_quotes(source.stem().native())));
}

std::vector<SavedTest> save_tests(judge::Worker& worker, const Workspace& workspace, const Problem& problem,
                                  const std::vector<workflow::NewTest>& tests) {
    Diagnostics errors;
    std::vector<Indexes> memberships;
    for (const workflow::NewTest& test : tests) {
        if (!workflow::is_valid_test(worker, problem, test.input, errors)) throw Refusal{errors};
        memberships.push_back(workflow::fitting_subtasks(worker, problem, test.input));
    }

    const FolderLock lock = lock_workspace();
    std::optional<formats::ConfigEdit> config;
    if (problem.origin.is_config()) config.emplace(workspace.config, errors);
    UserFiles files;
    std::vector<SavedTest> saved;
    for (std::size_t i = 0; i < tests.size(); ++i) {
        const workflow::NewTest& test = tests[i];
        const auto name = config ? config->enrol_test(problem.name, test.stem, memberships[i]) : test.stem;
        if (!name || !errors.empty()) throw Refusal{errors};
        const std::string path = workflow::folder_for_test(problem, memberships[i]) / *name;
        files.put(path + ".in", {.data = test.input});
        if (test.answer) files.put(path + problem.origin.answer_extension, {.data = *test.answer});
        saved.push_back({.file = display_path(path + ".in"), .size = test.input.size()});
        for (const std::size_t subtask : memberships[i])
            saved.back().subtasks.push_back(problem.rules.subtasks[subtask].name);
    }
    if (config) config->stage(files);
    if (errors = files.commit(); !errors.empty()) throw Refusal{errors};
    return saved;
}

std::string describe_saved(const SavedTest& saved, const Problem& problem) {
    return "Saved as " + saved.file +
           (problem.rules.subtasks.size() > 1 ? ", in the subtasks " + join(saved.subtasks, ", ") : "") + ".";
}

std::string how_to_confirm(const Subject& subject, const Problem& problem) {
    Strings command{program_name(), "spec"};
    add_option(command, "--problem", problem.origin.selector);
    if (problem.origin.selector.empty() && !subject.files.empty()) command.push_back(subject.files.front());
    return "`" + shell_command(command) +
           "` prints the guess. Correct it by the statement, and pass it as --spec.";
}

}  // namespace grader::cli
