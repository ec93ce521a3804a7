#include "workflow/stress/save_case.hpp"

#include <algorithm>

#include "base/new_files.hpp"
#include "judge/test_data.hpp"
#include "store/eviction.hpp"

namespace grader::workflow {
namespace {

std::string short_name(const Data& input) {
    return digest_of(input).hex().substr(0, 10);
}

// Without a config.json, it is a test's folder that decides its subtask and its settings.
Path folder_for(const Problem& problem, const Indexes& subtasks) {
    const Rules& rules = problem.rules;
    const Origin& origin = problem.origin;
    const bool is_in_contest = origin.kind == Origin::Kind::test_folder &&
                               (origin.selector.empty() || origin.test_folder != origin.folder);
    if (origin.is_config() || is_in_contest || subtasks.empty() || rules.tests.empty())
        return origin.test_folder;
    const Path& model = problem.authoring.stress_settings.input;
    const bool follows_model = !model.empty() && problem.origin.is_package();
    return (follows_model ? model : rules.tests[rules.subtasks[subtasks.back()].tests.back()].input)
        .parent_path();
}

}  // namespace

Path keep_input(const Path& cache, const Data& input) {
    Path file = cache / store::entries_folder / "inputs" / (short_name(input) + ".in");
    make_folders(file.parent_path());
    replace_file(file, input.text());
    return file;
}

Indexes fitting_subtasks(judge::Worker& worker, const Problem& problem, const Data& input) {
    Indexes fitting;
    for (std::size_t i = 0; i < problem.rules.subtasks.size(); ++i) {
        const Subtask& subtask = problem.rules.subtasks[i];
        const std::vector<judge::Validator> own = judge::validators_of(problem, subtask);
        const auto accepts = [&](const judge::Validator& validator) {
            return !judge::validate(worker, problem, problem.authoring.stress_settings, validator, input)
                        .failed();
        };
        // Without constraints of its own, only a subtask that holds every test is known to take any input.
        if (own.empty() ? subtask.tests.size() == problem.rules.tests.size()
                        : std::all_of(own.begin(), own.end(), accepts))
            fitting.push_back(i);
    }
    const std::vector<Subtask>& subtasks = problem.rules.subtasks;
    if (fitting.empty() && !subtasks.empty() && judge::validators_of(problem, subtasks.back()).empty())
        fitting.push_back(subtasks.size() - 1);
    return fitting;
}

std::optional<AddedTest> write_test(judge::Worker& worker, const Problem& problem, const Data& input,
                                    const std::optional<Data>& answer, const std::string& stem,
                                    const EnrolTest& enrol) {
    const Indexes subtasks = fitting_subtasks(worker, problem, input);
    std::string path;
    NewFiles files;
    const auto write = [&](const std::string& name) {
        path = folder_for(problem, subtasks) / name;
        files.create(path + ".in", input.text());
        if (answer) files.create(path + problem.origin.answer_extension, answer->text());
    };
    if (!problem.origin.is_config()) write(stem);
    if (problem.origin.is_config() && !enrol(stem, subtasks, write)) return std::nullopt;
    files.keep();
    AddedTest added{display_path(path + ".in")};
    for (const std::size_t subtask : subtasks) added.subtasks.push_back(problem.rules.subtasks[subtask].name);
    return added;
}

std::optional<AddedTest> add_test(judge::Worker& worker, const StressPrograms& programs, const Data& input,
                                  const std::string& prefix, const EnrolTest& enrol, Diagnostics& errors) {
    Trial trial{.input = input};
    programs.answer_patiently(worker, trial);
    if (trial.outcome != Trial::Outcome::passed) {
        errors.push_back(trial.error);
        return std::nullopt;
    }
    return write_test(worker, programs.problem(), input, trial.answer, prefix + short_name(input), enrol);
}

const TestCase* test_with_input(judge::Worker& worker, const Problem& problem, const Data& input,
                                Diagnostics& errors) {
    const Digest digest = digest_of(input);
    for (const TestCase& test : problem.rules.tests) {
        const auto known = test.input.empty() ? std::nullopt : import_text(worker, test.input, errors);
        if (known && known->content.digest == digest) return &test;
    }
    return nullptr;
}

std::string describe_added(const AddedTest& added, const Problem& problem) {
    return "Saved as " + added.file +
           (problem.rules.subtasks.size() > 1 ? ", in the subtasks " + join(added.subtasks, ", ") : "") + ".";
}

std::string save_case(Pool& pool, const StressPrograms& programs, const Data& input, const EnrolTest& enrol,
                      Diagnostics& errors) {
    if (const TestCase* known = test_with_input(pool.worker(), programs.problem(), input, errors))
        return "Not saved again: this is already the test " + display_path(known->input) + ".";
    const auto added = add_test(pool.worker(), programs, input, "stress-", enrol, errors);
    return added ? describe_added(*added, programs.problem()) : "";
}

}  // namespace grader::workflow
