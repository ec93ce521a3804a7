#include "workflow/harden/steps.hpp"

#include <algorithm>
#include <atomic>

#include "base/whole_key.hpp"
#include "search/forking.hpp"

namespace grader::workflow {
namespace {

struct Round {
    const Tests& tests;
    Microseconds deadline;
    bool are_problems_own;
};

struct Screened {
    struct Failure {
        std::size_t test = 0;
        Indexes subtasks;  // that it costs
        bool is_timeout = false;
    };
    bool compiles = true;
    bool is_complete = true;
    std::vector<Failure> failures;
};

// Each distinct limit needs a fork server of its own, so limits are rounded up.
std::int64_t doubled_up_to(std::int64_t value, std::int64_t wanted) {
    while (value < wanted) value *= 2;
    return value;
}

// It stops once the suspect has failed in each of the subtasks.
Screened run_suspect(const Hardening& work, judge::Worker& worker, const Suspect& suspect, Indexes subtasks,
                     const Round& round, bool& may_cache) {
    if (now() > round.deadline) return {.is_complete = false};
    const build::Executable& built = suspect.switched ? *suspect.switched : built_alone(worker, suspect);
    may_cache = built.ready() || suspect.mutant;
    Screened result{.compiles = built.ready()};
    for (std::size_t i = 0; i < round.tests.size() && result.compiles; ++i) {
        const TestInput& test = *round.tests[i];
        const Indexes at_stake = subtasks_at_stake(work.rules(), test, subtasks);
        // An original has been run on every input. Where it fails, its mutants tell nothing.
        const bool original_passes = !suspect.original || test.times[*suspect.original];
        const bool is_original = suspect.original && !suspect.mutant;
        if (at_stake.empty() || original_passes == is_original) continue;
        result.is_complete = now() < round.deadline;
        if (!result.is_complete) break;
        judge::EvaluationOptions options{.repeats = judge::Repeats::none};
        if (suspect.mutant) options.limits = screening_limits(work.rules(), built, test);
        search::Forking forking(worker);
        const Verdict verdict =
            judge::evaluate(worker, work.rules(), built, test.as_case(), options).result.verdict;
        forking.set(false);
        if (verdict == Verdict::AC) continue;
        // Neither is cached, so that the next run gives the same notes.
        if (verdict == Verdict::JE || (!round.are_problems_own && !work.inputs.is_sound(worker, test))) {
            may_cache = false;
            continue;
        }
        result.failures.push_back({i, at_stake, verdict == Verdict::TLE});
        take_away(subtasks, at_stake);
    }
    return result;
}

// Runs each suspect, through the cache, for the subtasks that it earns and has no counterexample for.
void screen(Hardening& work, const Round& round, const std::function<void(Suspect&, const Screened&)>& take) {
    Key tests(round.are_problems_own ? "mutant on tests" : "mutant on cases");
    for (const TestInput* test : round.tests) tests.add(test->key);
    for (const Subtask& subtask : work.rules().subtasks) add_whole(tests, subtask.required);
    const Digest of_tests = tests.digest();
    work.programs.pool.for_each(work.suspects.size(), [&](judge::Worker& worker, std::size_t index) {
        Suspect& suspect = work.suspects[index];
        Indexes subtasks = suspect.earned;
        for (const Counterexample& example : suspect.counterexamples) take_away(subtasks, example.subtasks);
        if (subtasks.empty() || round.tests.empty()) return take(suspect, {});
        Key key("screened subtasks");
        key.add(of_tests).add((suspect.original ? work.programs.built_solution(*suspect.original)
                                                : built_alone(worker, suspect))
                                  .identity);
        for (const auto& [file, text] : suspect.program.supplied_files) key.add(text);
        add_whole(key, subtasks);
        if (const auto known = worker.context.recall<Screened>(key.digest())) return take(suspect, *known);
        bool may_cache = true;
        const Screened result = run_suspect(work, worker, suspect, subtasks, round, may_cache);
        if (result.is_complete && may_cache) worker.context.cache.remember(key.digest(), result);
        take(suspect, result);
    });
}

}  // namespace

void take_away(Indexes& subtasks, const Indexes& lost) {
    std::erase_if(subtasks, [&](std::size_t subtask) { return contains(lost, subtask); });
}

Limits screening_limits(const Rules& rules, const build::Executable& built, const TestInput& test) {
    Microseconds slowest = 0;
    for (const auto& time : test.times) slowest = std::max(slowest, time.value_or(0));
    Limits limits = judge::limits_for(rules, built, test.answer.size());
    limits.time = std::min(limits.time, doubled_up_to(100 * millisecond, 5 * slowest));
    limits.output = std::min(limits.output, doubled_up_to(4 * mib, 4 * test.answer.size()));
    return limits;
}

Indexes subtasks_at_stake(const Rules& rules, const TestInput& test, const Indexes& subtasks) {
    const auto holds_test = [&](std::size_t subtask) { return contains(test.subtasks, subtask); };
    Indexes at_stake;
    for (const std::size_t subtask : subtasks) {
        const Indexes& required = rules.subtasks[subtask].required;
        if (holds_test(subtask) || std::ranges::any_of(required, holds_test)) at_stake.push_back(subtask);
    }
    return at_stake;
}

void screen_on_tests(Hardening& work, const Tests& tests, Microseconds deadline) {
    screen(work, {tests, deadline, true}, [&](Suspect& suspect, const Screened& result) {
        suspect.compiles = suspect.compiles && result.compiles;
        suspect.is_tested = suspect.is_tested && result.is_complete;
        suspect.fails_a_test = suspect.fails_a_test || !result.failures.empty();
        if (!suspect.compiles) suspect.earned.clear();
        for (const Screened::Failure& failure : result.failures) take_away(suspect.earned, failure.subtasks);
        work.programs.progress.step_done();
    });
}

bool screen_on_cases(Hardening& work, const Tests& cases, Microseconds deadline) {
    std::atomic<bool> is_complete = true;
    screen(work, {cases, deadline, false}, [&](Suspect& suspect, const Screened& result) {
        if (!result.is_complete) is_complete = false;
        for (const auto& [test, subtasks, is_timeout] : result.failures)
            suspect.counterexamples.push_back({cases[test], subtasks, is_timeout});
    });
    return is_complete;
}

}  // namespace grader::workflow
