#include "workflow/harden/test_inputs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/whole_key.hpp"
#include "judge/diagnose.hpp"
#include "judge/keys.hpp"
#include "scoring/skipping.hpp"
#include "search/forking.hpp"
#include "workflow/samples.hpp"
#include "workflow/stress/save_case.hpp"

namespace grader::workflow {
namespace {

constexpr std::size_t heaviest_cases_per_source = 3;
constexpr std::size_t most_cases_set_aside = 8;

// Tests that were saved from a guess must not widen the next guess.
Strings samples_not_from_hardening(Problem problem) {
    std::erase_if(problem.rules.tests, is_from_hardening);
    return inputs_of(samples_of(problem));
}

Tests smallest_first(Tests tests) {
    std::erase(tests, nullptr);
    std::ranges::stable_sort(tests, {}, [](const TestInput* test) { return test->input.size(); });
    return tests;
}

}  // namespace

bool is_from_hardening(const TestCase& test) {
    return test.name.find(hardening_prefix) != std::string::npos;
}

TestInputs::TestInputs(const Programs& built, const search::InputOptions& options)
    : programs(built), sources(built, options, samples_not_from_hardening(built.problem)) {}

const TestInput* TestInputs::run_originals(judge::Worker& worker, TestInput test) {
    const Rules& rules = programs.problem.rules;
    Key key = judge::check_key("harden input", worker, rules, *test.settings);
    key.add(test.digest).add(digest_of(test.answer));
    add_whole(key, rules.limits);
    add_whole(key, test.subtasks);
    for (std::size_t i = 0; i < programs.solutions().size(); ++i) {
        const build::Executable& original = programs.built_solution(i);
        const TestResult result = judge::evaluate(worker, rules, original, test.as_case()).result;
        const bool passes = result.verdict == Verdict::AC;
        // Right programs that disagree on a guessed input show that it is not legal.
        if (!passes && programs.doubts(test)) return nullptr;
        test.times.push_back(passes ? std::optional(result.time) : std::nullopt);
        key.add(original.identity).add(passes ? 1 : 0);
    }
    test.key = key.digest();
    const std::lock_guard lock(mutex_);
    return &all_.emplace_back(std::move(test));
}

Tests TestInputs::of_problem(const Prepared& prepared) {
    const Rules& rules = programs.problem.rules;
    const std::vector<Indexes> memberships = memberships_of(rules.subtasks, rules.tests.size());
    Tests tests(rules.tests.size());
    programs.pool.for_each(
        programs.progress, "Running the solutions", tests.size(),
        [&](judge::Worker& worker, std::size_t index) {
            if (const auto& test = prepared.tests[index]) {
                const Trial data{.input = test->input.content.data, .answer = test->answer.content.data};
                tests[index] = run_originals(
                    worker, {data, &rules.tests[index], test->input.content.digest, memberships[index]});
            }
        });
    tests = smallest_first(tests);
    for (const TestInput* test : tests) handed_out_.insert(test->digest);
    return tests;
}

const TestInput* TestInputs::from(judge::Worker& worker, Trial& trial) {
    if (!trial.goes_on()) return nullptr;
    const Digest digest = digest_of(trial.input);
    return by_input_.get(digest, [&]() -> const TestInput* {
        programs.validate(worker, trial);
        programs.answer(worker, trial);
        if (!trial.goes_on() || trial.is_beyond_reference) return nullptr;
        return run_originals(worker, {trial, &programs.problem.authoring.stress_settings, digest,
                                      fitting_subtasks(worker, programs.problem, trial.input)});
    });
}

Tests TestInputs::collect(const search::Source& source, const search::Budget& budget, Bytes max_size) {
    Tests answered(budget.cases);
    Tests fresh;
    const auto answer = [&](judge::Worker& worker, std::uint64_t number) {
        const search::Forking forking(worker);
        Trial trial = source(worker, number);
        if (trial.input.size() <= max_size) answered[number] = from(worker, trial);
        return trial;
    };
    const auto keep = [&](const Trial& trial) {
        const TestInput* test = answered[trial.number];
        has_answered_a_case = has_answered_a_case || test != nullptr;
        if (test != nullptr && handed_out_.insert(test->digest).second) fresh.push_back(test);
        if (trial.input.size() > max_size && set_aside_.size() < most_cases_set_aside)
            set_aside_.push_back(cases_drawn + trial.number);
        if (trial.ends_search()) errors = {programs.describe_fault(trial)};
        return trial.ends_search();
    };
    if (errors.empty() && !search::run(programs.pool, answer, {.settle = keep}, budget))
        ran_out_of_time = true;
    return smallest_first(fresh);
}

Tests TestInputs::light_cases(const search::Budget& budget) {
    const auto next = [&](judge::Worker& worker, std::uint64_t number) {
        return sources.growing(worker, cases_drawn + number);
    };
    Tests cases = collect(next, budget, max_light_input);
    cases_drawn += budget.cases;
    return cases;
}

Tests TestInputs::heavy_cases(Microseconds time) {
    const std::size_t heaviest = sources.are_guessed() ? 0 : heaviest_cases_per_source * sources.count();
    const auto heavy = [&](judge::Worker& worker, std::uint64_t number) {
        return number < heaviest ? sources.heavy(worker, number)
                                 : sources.growing(worker, set_aside_[number - heaviest]);
    };
    return collect(heavy, {heaviest + set_aside_.size(), time}, INT64_MAX);
}

bool TestInputs::is_sound(judge::Worker& worker, const TestInput& test) {
    const auto note_once = [&](const std::string& subject, const std::string& message) {
        const std::lock_guard lock(mutex_);
        if (noted_.insert(subject).second) programs.progress.note(message);
    };
    return soundness_.get(&test, [&] {
        for (std::size_t i = 0; i < programs.solutions().size(); ++i) {
            const Program& original = programs.solutions()[i];
            // An original that fails the input is itself the suspect.
            if (!test.times[i] || !judge::can_be_sanitized(worker, original)) continue;
            if (const auto diagnosis = programs.sanitize(worker, original, test.input)) {
                note_once(original.name,
                          fmt::format("inputs on which {} trips a sanitizer are left out: line {}, {}",
                                      original.name, diagnosis->place.line, diagnosis->cause));
                return false;
            }
            if (judge::build_sanitized(worker, original, judge::Checks::quick) == nullptr)
                note_once(original.name, original.name +
                                             " cannot be built with sanitizers here, so inputs "
                                             "are not checked for undefined behaviour");
        }
        return !sources.guard.distrusts(worker, test);
    });
}

}  // namespace grader::workflow
