#include "workspace/saving.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/user_files.hpp"
#include "judge/test_data.hpp"
#include "workspace/config_edit.hpp"
#include "workspace/discovery.hpp"
#include "workspace/overrides.hpp"

namespace grader::workspace {

namespace {

// By the problem's spec and validators.
void require_valid(judge::Worker& worker, const Problem& problem, const Data& input) {
    Diagnostics errors;
    for (const judge::Validator& validator : judge::validators_of_new_inputs(problem)) {
        const auto* call = std::get_if<Invocation>(&validator.by);
        if (call != nullptr &&
            build_required(worker, call->program, sources::Author::setter, "validator", errors) == nullptr)
            throw Refusal{errors};
        const judge::ToolResult result =
            judge::validate(worker, problem, problem.authoring.stress_settings, validator, input);
        if (!result.failed()) continue;
        Diagnostic rejection = search::describe_rejection(validator, result);
        rejection.message += ", so nothing was saved";
        throw Refusal{{rejection}};
    }
}

// A test that cannot be answered would stop every later run, except in a folder of tests.
std::optional<Data> reference_answer(judge::Worker& worker, const Problem& problem, const std::string& name,
                                     const Data& input) {
    const bool is_in_folder = problem.origin.kind == Origin::Kind::test_folder;
    if ((is_in_folder && !problem.rules.reference) || !problem.rules.needs_answers()) return std::nullopt;
    if (problem.origin.is_package() || !problem.rules.reference)
        refuse("a test of this problem needs an answer; give --answer FILE");
    TestCase test = problem.authoring.stress_settings;
    test.name = name;
    Diagnostics errors;
    // The reference of config.json makes it again in each run.
    if (const auto answer = make_answer(worker, problem, test, {input, digest_of(input)}, errors))
        return is_in_folder ? std::optional(answer->content.data) : std::nullopt;
    errors.push_back({.message = "nothing was saved; give --answer FILE, or mend the reference"});
    throw Refusal{errors};
}

// Without a config.json, a test's folder decides its subtask and its settings. It is never one of samples.
Path folder_for_test(const Problem& problem, const Indexes& subtasks) {
    const Origin& origin = problem.origin;
    const bool is_in_contest = origin.kind == Origin::Kind::test_folder &&
                               (origin.selector.empty() || origin.test_folder != origin.folder);
    if (origin.is_config() || is_in_contest || subtasks.empty()) return origin.test_folder;
    std::vector<Path> neighbours;
    for (const std::size_t test : problem.rules.subtasks[subtasks.back()].tests)
        neighbours.push_back(problem.rules.tests[test].input);
    if (origin.is_package()) neighbours.push_back(problem.authoring.stress_settings.input);
    Path folder = origin.test_folder;
    for (const Path& input : neighbours) {
        if (input.empty() || !is_within(input, origin.test_folder)) continue;
        const std::string inner =
            lowercase(input.parent_path().lexically_relative(origin.test_folder).native());
        if (!inner.starts_with("sample") && !inner.starts_with("example")) folder = input.parent_path();
    }
    return folder;
}

std::string free_test_name(const Problem& problem) {
    const std::string prefix = "added-";
    std::int64_t last = 0;
    for (const TestCase& test : problem.rules.tests) {
        const std::size_t at = test.name.rfind(prefix);
        const std::string rest = at == std::string::npos ? "" : test.name.substr(at + prefix.size(), 9);
        last =
            std::max(last, parse_integer(rest.substr(0, rest.find_first_not_of("0123456789"))).value_or(0));
    }
    return prefix + std::to_string(last + 1);
}

// A second grader add can bring the answer that the first did not have.
std::string complete_test(const Problem& problem, const TestCase& known, const std::optional<Data>& answer) {
    const std::string input = display_path(known.input);
    if (!answer ||
        (!known.answer.empty() && clean_text(read_file(known.answer)) == clean_text(answer->text())))
        return "Not saved again: this is already the test " + input + ".";
    const Path beside = Path(known.input).replace_extension(problem.origin.answer_extension);
    if (!known.answer.empty() || known.name.find("added-") == std::string::npos || is_file(beside))
        refuse("this input is already the test " + input + ", with another answer; edit that test instead");
    UserFiles files;
    files.create(beside, answer->text());
    refuse_if_any(files.commit());
    return "Added the answer to " + input + ".";
}

}  // namespace

FolderLock lock_workspace() {
    return FolderLock(formats::find_config(".").value_or("./config.json").parent_path());
}

void require_test_folder(const Problem& problem, const Request& request) {
    if (!problem.origin.test_folder.empty()) return;
    const Path source = request.files.empty() ? "" : request.files.front();
    if (!request.problems.empty() || !lowercase(source.stem().native()).starts_with(lowercase(problem.name)))
        refuse("the problem " + problem.name + " has no folder for new tests");
    refuse(fmt::format("is {} for the problem {}? Only its name says so, and nothing was saved",
                       source.native(), problem.name),
           fmt::format("If it is, name the source of {} instead. If it is not, first make a folder {} among "
                       "the tests.",
                       problem.name, in_quotes(source.stem().native())));
}

std::vector<SavedTest> save_tests(judge::Worker& worker, const Workspace& workspace, const Problem& problem,
                                  const std::vector<workflow::NewTest>& tests) {
    std::vector<Indexes> memberships;
    for (const workflow::NewTest& test : tests) {
        require_valid(worker, problem, test.input);
        memberships.push_back(workflow::fitting_subtasks(worker, problem, test.input));
    }

    const FolderLock lock = lock_workspace();
    auto config = problem.origin.is_config() ? std::optional(ConfigEdit(workspace.config)) : std::nullopt;
    UserFiles files;
    std::vector<SavedTest> saved;
    for (std::size_t i = 0; i < tests.size(); ++i) {
        const workflow::NewTest& test = tests[i];
        const std::string name =
            config ? config->register_test(problem.name, test.stem, memberships[i]) : test.stem;
        const std::string path = folder_for_test(problem, memberships[i]) / name;
        files.put(path + ".in", {.data = test.input});
        if (test.answer) files.put(path + problem.origin.answer_extension, {.data = *test.answer});
        saved.push_back({.file = display_path(path + ".in"), .size = test.input.size()});
        for (const std::size_t subtask : memberships[i])
            saved.back().subtasks.push_back(problem.rules.subtasks[subtask].name);
    }
    if (config) config->stage(files);
    refuse_if_any(files.commit());
    return saved;
}

std::string describe_saved(const SavedTest& saved, const Problem& problem) {
    return "Saved as " + saved.file +
           (problem.rules.subtasks.size() > 1 ? ", in the subtasks " + join(saved.subtasks, ", ") : "") + ".";
}

Workspace open_for_adding(const Request& request) {
    const FolderLock lock = lock_workspace();
    Workspace workspace = open_workspace(request, Fallback::bare_without_config);
    if (workspace.problems.size() != 1) refuse("which problem is this for? Add --problem NAME");
    require_test_folder(workspace.problems.front(), request);
    return workspace;
}

std::string add_test(judge::Worker& worker, const Workspace& workspace, const Request& request,
                     const Data& input, const std::optional<Data>& answer) {
    const Problem& problem = workspace.problems.front();
    Diagnostics errors;
    if (const TestCase* known = workflow::test_with_input(worker, problem, input, errors))
        return complete_test(problem, *known, answer);
    Problem specified = problem;
    override_spec(specified, chosen_spec("", request));
    require_valid(worker, specified, input);
    const std::string name = free_test_name(problem);
    std::optional<Program>& reference = specified.rules.reference;
    if (!answer && !reference && problem.origin.kind == Origin::Kind::test_folder)
        reference = brute_force_for(problem, request, workspace.languages);
    const std::optional<Data> saved = answer ? answer : reference_answer(worker, specified, name, input);
    const std::string source = !saved ? " It has no answer."
                               : !answer && reference
                                   ? " Its answer is from " + display_path(reference->file) + "."
                                   : "";
    return describe_saved(save_tests(worker, workspace, problem, {{name, input, saved}}).front(), problem) +
           source;
}

}  // namespace grader::workspace
