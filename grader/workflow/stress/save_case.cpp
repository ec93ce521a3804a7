#include "workflow/stress/save_case.hpp"

#include <algorithm>

#include "judge/test_data.hpp"
#include "model/samples.hpp"
#include "store/eviction.hpp"

namespace grader::workflow {
namespace {

std::string short_name(const Data& input) {
    return digest_of(input).hex().substr(0, 10);
}

bool holds_the_samples(const Rules& rules, const Subtask& subtask) {
    const auto is_sample = [&](std::size_t test) { return rules.tests[test].is_sample; };
    return rules.subtasks.size() > 1 &&
           (names_sample_group(subtask.name) ||
            (subtask.points == 0 && std::ranges::all_of(subtask.tests, is_sample)));
}

}  // namespace

Path kept_input(const Path& cache_root, const std::string& name) {
    return cache_root / store::entries_folder / "inputs" / (name + ".in");
}

Path keep_input(store::Cache& cache, const Data& input) {
    Path file = kept_input(cache.root(), short_name(input));
    make_folders(file.parent_path());
    const Path whole = cache.new_scratch_path();
    input.write_to(whole);
    if (::rename(whole.c_str(), file.c_str()) != 0) throw_errno("cannot write " + file.string());
    return file;
}

std::optional<NewTest> answered_test(judge::Worker& worker, const search::Programs& programs,
                                     const Data& input, const std::string& prefix, Diagnostics& errors) {
    search::Trial trial{.input = input};
    programs.answer_patiently(worker, trial);
    if (!trial.goes_on()) {
        errors.push_back(trial.error);
        return std::nullopt;
    }
    return NewTest{prefix + short_name(input), input,
                   programs.reference() != nullptr ? std::optional(trial.answer) : std::nullopt};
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
