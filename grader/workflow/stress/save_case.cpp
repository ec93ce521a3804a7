#include "workflow/stress/save_case.hpp"

#include <algorithm>

#include "judge/test_data.hpp"
#include "store/eviction.hpp"

namespace grader::workflow {
namespace {

std::string short_name(const Data& input) {
    return digest_of(input).hex().substr(0, 10);
}

bool holds_the_samples(const Rules& rules, const Subtask& subtask) {
    const auto is_sample = [&](std::size_t test) { return rules.tests[test].is_sample; };
    return rules.subtasks.size() > 1 &&
           (contains(Strings{"sample", "samples", "example", "examples"}, lowercase(subtask.name)) ||
            (subtask.points == 0 && std::ranges::all_of(subtask.tests, is_sample)));
}

}  // namespace

Path keep_input(store::Cache& cache, const Data& input) {
    Path file = cache.root() / store::entries_folder / "inputs" / (short_name(input) + ".in");
    make_folders(file.parent_path());
    const Path whole = cache.new_scratch_path();
    input.write_to(whole);
    if (::rename(whole.c_str(), file.c_str()) != 0) throw_errno("cannot write " + file.string());
    return file;
}

std::optional<NewTest> answered_test(judge::Worker& worker, const StressPrograms& programs, const Data& input,
                                     const std::string& prefix, Diagnostics& errors) {
    Trial trial{.input = input};
    programs.answer_patiently(worker, trial);
    if (!trial.goes_on()) {
        errors.push_back(trial.error);
        return std::nullopt;
    }
    return NewTest{prefix + short_name(input), input,
                   programs.reference() != nullptr ? std::optional(trial.answer) : std::nullopt};
}

bool is_valid_test(judge::Worker& worker, const Problem& problem, const Data& input, Diagnostics& errors) {
    for (const judge::Validator& validator : judge::validators_of_new_inputs(problem)) {
        const auto* call = std::get_if<Invocation>(&validator.by);
        if (call != nullptr &&
            build_required(worker, call->program, sources::Author::setter, "validator", errors) == nullptr)
            return false;
        const judge::ToolResult result =
            judge::validate(worker, problem, problem.authoring.stress_settings, validator, input);
        if (!result.failed()) continue;
        errors.push_back(describe_rejection(validator, result));
        errors.back().message += ", so nothing was saved";
        return false;
    }
    return true;
}

Indexes fitting_subtasks(judge::Worker& worker, const Problem& problem, const Data& input) {
    const Rules& rules = problem.rules;
    Indexes fitting;
    Indexes last_if_open;
    for (std::size_t i = 0; i < rules.subtasks.size(); ++i) {
        const Subtask& subtask = rules.subtasks[i];
        if (holds_the_samples(rules, subtask) && !rules.conditions.contains(subtask.name)) continue;
        const std::vector<judge::Validator> own = judge::validators_of(problem, subtask);
        const auto accepts = [&](const judge::Validator& validator) {
            return !judge::validate(worker, problem, problem.authoring.stress_settings, validator, input)
                        .failed();
        };
        // Without constraints of its own, only a subtask that holds every test is known to take any input.
        if (own.empty() ? subtask.tests.size() == rules.tests.size() : std::ranges::all_of(own, accepts))
            fitting.push_back(i);
        last_if_open = own.empty() ? Indexes{i} : Indexes{};
    }
    return fitting.empty() ? last_if_open : fitting;
}

// Without a config.json, it is a test's folder that decides its subtask and its settings.
Path folder_for_test(const Problem& problem, const Indexes& subtasks) {
    const Rules& rules = problem.rules;
    const Origin& origin = problem.origin;
    const bool is_in_contest = origin.kind == Origin::Kind::test_folder &&
                               (origin.selector.empty() || origin.test_folder != origin.folder);
    if (origin.is_config() || is_in_contest || subtasks.empty()) return origin.test_folder;
    std::vector<Path> neighbours;
    for (const std::size_t test : rules.subtasks[subtasks.back()].tests)
        neighbours.push_back(rules.tests[test].input);
    if (origin.is_package()) neighbours.push_back(problem.authoring.stress_settings.input);
    for (std::size_t i = neighbours.size(); i-- > 0;) {
        if (neighbours[i].empty() || !is_within(neighbours[i], origin.test_folder)) continue;
        const std::string inner =
            lowercase(neighbours[i].parent_path().lexically_relative(origin.test_folder).native());
        if (!inner.starts_with("sample") && !inner.starts_with("example")) return neighbours[i].parent_path();
    }
    return origin.test_folder;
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

}  // namespace grader::workflow
