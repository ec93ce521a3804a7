#include "judge/evaluate_cached.hpp"

#include <csignal>

#include "base/whole_key.hpp"
#include "judge/keys.hpp"

namespace grader::judge {
namespace {

struct RunRecord {
    Run run;
    store::Blob output;
    Check check;
    std::string transcript;
};

// Unless the state of the machine, or someone's `kill`, may have decided it.
bool is_repeatable(const SolutionRun& made) {
    const sandbox::Outcome& outcome = made.run.outcome;
    const bool was_killed =
        outcome.stopped_for == sandbox::Stop::none &&
        contains(std::initializer_list<int>{SIGKILL, SIGTERM, SIGINT, SIGHUP, SIGQUIT}, outcome.signal);
    return !was_killed && outcome.stopped_for != sandbox::Stop::wall_time &&
           made.check.verdict != Verdict::JE;
}

// A failure of the checker may be temporary, so it is never kept.
Check check_cached(Worker& worker, const Rules& rules, const StoredCase& test, const store::Content& output) {
    if (rules.checkers.empty() && test.answer.digest == output.digest) return {};
    const Digest key = check_key("check", worker, rules, test.settings)
                           .add(test.input.digest)
                           .add(test.answer.digest)
                           .add(output.digest)
                           .digest();
    if (auto known = worker.context.recall<Check>(key)) return *known;
    Check check = check_output(worker, rules, test.data(), output.data);
    if (check.verdict != Verdict::JE) worker.context.cache.remember(key, check);
    return check;
}

Evaluation evaluate_once_cached(Worker& worker, const Rules& rules, const Executable& solution,
                                const StoredCase& test, EvaluationOptions options) {
    Context& context = worker.context;
    if (!options.limits)
        options.limits = limits_for(rules, solution, test.answer.data.size(), test.settings.limits);
    Key key = rules.is_checked_while_running()
                  ? check_key("run", worker, rules, test.settings).add(test.answer.digest)
                  : run_key("run", worker, rules, test.settings);
    key.add(solution.identity).add(test.input.digest);
    add_whole(key, options.limits);
    add_whole(key, options.repeats);
    add_whole(key, solution.is_debug);
    add_whole(key, worker.runner.is_forking());
    key.add(context.isolation.gaps());

    bool is_old = false;
    const auto known = context.recall<RunRecord>(key.digest(), &is_old);
    const auto known_output = known ? context.cache.load(known->output) : std::nullopt;
    if (known && known_output)
        options.earlier_run = {known->run, known_output->data, known->check, known->transcript};
    std::optional<store::Blob> stored;
    options.check = [&](const Data& output) {
        return check_cached(worker, rules, test,
                            known_output
                                ? *known_output
                                : store::Content{output, stored.emplace(context.cache.store(output)).digest});
    };

    auto [result, made] = evaluate_once(worker, rules, solution, test.data(), options);
    result.cached = known_output && is_old;
    if (!known_output && is_repeatable(made)) {
        context.cache.remember(
            key.digest(), RunRecord{made.run, stored ? *stored : context.cache.store(made.output), made.check,
                                    made.transcript});
    }
    return {result, made};
}

Evaluation evaluate_through_cache(Worker& worker, const Rules& rules, const Executable& solution,
                                  const StoredCase& test, const EvaluationOptions& options) {
    const auto on = [&](const store::Content& input) {
        return evaluate_once_cached(worker, rules, solution, {test.settings, input, test.answer}, options);
    };
    const auto retry = [&](const Data& completed) { return on({completed, digest_of(completed)}); };
    return retry_with_last_newline(on(test.input), rules, solution, test.input.data, retry);
}

}  // namespace

TestResult evaluate_cached(Worker& worker, const Rules& rules, const Executable& solution,
                           const StoredCase& test, const EvaluationOptions& options) {
    return evaluate_through_cache(worker, rules, solution, test, options).result;
}

ForkedTests::~ForkedTests() {
    worker_.runner.set_forking(false);
    worker_.runner.end_fork_servers();
}

bool ForkedTests::suits(const Rules& rules, const Executable& solution) {
    return (solution.syntax == Syntax::python || solution.has_warm_jvm) && !solution.server_start.empty() &&
           std::holds_alternative<Batch>(rules.task) && !rules.is_checked_while_running();
}

std::optional<TestResult> ForkedTests::pass_on(const StoredCase& test) {
    // Beside a longer run, the start is not worth saving. A JVM gives a case only a quarter of its limit.
    const Microseconds longest_run = solution_.has_warm_jvm ? second : 100 * millisecond;
    const Limits stated = limits_for(rules_, solution_, test.answer.data.size(), test.settings.limits);
    Limits brief = stated;
    brief.time = std::min(stated.time / 2, longest_run);
    worker_.runner.set_forking(true);
    auto [result, made] =
        evaluate_through_cache(worker_, rules_, solution_, test, {.limits = brief, .repeats = Repeats::none});
    const sandbox::Outcome& outcome = made.run.outcome;
    result.time += outcome.server_time;
    result.wall_time += outcome.server_time;
    // A fork shares much of its server's memory, so the sum is an upper bound, and the larger is nearer the
    // truth.
    const bool is_far_inside =
        result.time <= stated.time / 2 && result.memory + outcome.server_memory <= stated.memory / 2;
    result.memory = std::max(result.memory, outcome.server_memory);
    is_worthwhile_ = made.run.verdict == Verdict::AC && is_far_inside && outcome.server_time > 0;
    return is_far_inside && result.verdict == Verdict::AC ? std::optional(result) : std::nullopt;
}

}  // namespace grader::judge
