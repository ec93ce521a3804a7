// Checks of the time limit, and of the solutions that should miss it.
#include <fmt/format.h>

#include <cmath>

#include "judge/evaluate_cached.hpp"
#include "workflow/verify/audit.hpp"

namespace grader::workflow {
namespace {

// Another machine may well be this much slower or faster.
constexpr double safe_margin = 1.5;
constexpr int slow_limit_factor = 2;

// A solution's worst time on a subtask, as a share of its own time limit.
struct TimeUsage {
    double share = 0;
    std::string description;
    std::string file;
};

TimeUsage time_usage_of(const ProblemReport& judged, const SolutionResult& result, std::size_t subtask,
                        Microseconds own_limit) {
    const Microseconds time = result.subtasks[subtask].time;
    const bool was_stopped = time > result.time_limit;
    const double share =
        static_cast<double>(was_stopped ? result.time_limit : time) / static_cast<double>(own_limit);
    return {share,
            fmt::format("{} on subtask {}, {}{} of its {} limit", result.name, judged.subtasks[subtask].name,
                        was_stopped ? "over " : "", format_time(was_stopped ? result.time_limit : time),
                        format_time(own_limit)),
            result.file};
}

std::optional<TimeUsage> slowest_accepted(const ProblemReport& judged, const Indexes& subtasks) {
    std::optional<TimeUsage> slowest;
    for (const SolutionResult& result : judged.results) {
        for (const std::size_t i : subtasks) {
            const bool must_pass = result.expectation.accepted_everywhere() ||
                                   (!result.expectation.subtasks.empty() &&
                                    result.expectation.subtasks[i] == Verdicts{Verdict::AC});
            const TimeUsage usage = time_usage_of(judged, result, i, result.time_limit);
            if (must_pass && result.subtasks[i].verdict == Verdict::AC &&
                (!slowest || usage.share > slowest->share))
                slowest = usage;
        }
    }
    return slowest;
}

bool is_too_slow(const Tally& subtask) {
    return subtask.verdict == Verdict::TLE && subtask.as_expected;
}

std::optional<TimeUsage> fastest_too_slow(const ProblemReport& judged, const ProblemReport& relaxed,
                                          const Indexes& subtasks) {
    std::optional<TimeUsage> fastest;
    for (std::size_t i = 0; i < judged.results.size(); ++i) {
        const SolutionResult& result = relaxed.results[i];
        for (const std::size_t subtask : subtasks) {
            // One that then fails in another way would not have passed, whatever the limit.
            const Verdict verdict = result.subtasks[subtask].verdict;
            const bool would_pass_or_is_slow =
                verdict == Verdict::AC || result.subtasks[subtask].time > result.time_limit;
            if (!is_too_slow(judged.results[i].subtasks[subtask]) || !would_pass_or_is_slow) continue;
            const TimeUsage usage = time_usage_of(judged, result, subtask, judged.results[i].time_limit);
            if (!fastest || usage.share < fastest->share) fastest = usage;
        }
    }
    return fastest;
}

std::string margins_by_subtask(const ProblemReport& judged, const ProblemReport& relaxed) {
    const auto percent = [](const TimeUsage& usage) {
        return fmt::format("{}{:.0f}%", usage.share >= slow_limit_factor ? "over " : "",
                           std::ceil(100 * usage.share));
    };
    std::string lines;
    for (std::size_t i = 0; i < judged.subtasks.size() && judged.subtasks.size() > 1; ++i) {
        const auto slowest = slowest_accepted(judged, {i});
        const auto fastest = fastest_too_slow(judged, relaxed, {i});
        lines += fmt::format("\nsubtask {}: {}, {}", judged.subtasks[i].name,
                             slowest ? "AC within " + percent(*slowest) + " of the limit" : "no AC",
                             fastest ? "expected TLE from " + percent(*fastest) : "no expected TLE");
    }
    return lines;
}

// Whether the expectation says that it is too slow on this test's subtasks, and nowhere that it may be wrong
// on it.
bool is_meant_to_be_only_slow(const ProblemReport& judged, const SolutionResult& result, std::size_t test) {
    const Expectation& expected = result.expectation;
    const auto rules_out_wrong = [](const Verdicts& allowed) {
        return !allowed.empty() && !contains(allowed, Verdict::WA);
    };
    bool is_slow = false;
    bool must_be_right = std::ranges::any_of(expected.rules, [&](const TestRule& rule) {
        return rules_out_wrong(rule.permitted) && std::ranges::binary_search(rule.tests, test);
    });
    for (std::size_t i = 0; i < judged.subtasks.size(); ++i) {
        const Indexes& tests = judged.subtasks[i].tests;
        if (!std::ranges::binary_search(tests, test)) continue;
        const Verdicts& allowed = expected.subtasks.empty() ? expected.overall : expected.subtasks[i];
        if (contains(allowed, Verdict::WA) || result.subtasks[i].verdict == Verdict::WA) return false;
        if (!is_too_slow(result.subtasks[i])) continue;
        is_slow = true;
        must_be_right = must_be_right || rules_out_wrong(allowed);
    }
    return is_slow && must_be_right;
}

Microseconds rounded_up(double time) {
    const double step = time < second ? 100 * millisecond : 500 * millisecond;
    return static_cast<Microseconds>(std::max(std::ceil(time / step), 1.0) * step);
}

}  // namespace

ProblemReport judge_under_longer_limit(Audit& audit, const ProblemReport& judged) {
    std::vector<Assignment> relaxed{audit.assignment};
    relaxed[0].problem.rules.limits.time *= slow_limit_factor;
    for (TestCase& test : relaxed[0].problem.rules.tests) test.limits.time *= slow_limit_factor;
    for (std::size_t i = 0; i < judged.results.size(); ++i) {
        const std::vector<Tally>& subtasks = judged.results[i].subtasks;
        relaxed[0].entrants[i].in_shard = std::ranges::any_of(subtasks, is_too_slow);
    }
    return judge_all(audit.pool, relaxed, {audit.prepared}, {}, audit.progress).problems[0];
}

void check_margins(Audit& audit, const ProblemReport& judged, const ProblemReport& relaxed) {
    const Indexes all = all_indexes(judged.subtasks.size());
    const auto slowest = slowest_accepted(judged, all);
    if (!slowest) return;
    const auto fastest = fastest_too_slow(judged, relaxed, all);
    const auto limit = static_cast<double>(judged.limits.time);
    double share = 2.5 * slowest->share;
    if (fastest && share > fastest->share / safe_margin) share = std::sqrt(slowest->share * fastest->share);
    const std::string suggestion = "The suggested limit is " + format_time(rounded_up(share * limit)) + ".";

    if (slowest->share * safe_margin > 1) {
        audit.findings.warn(
            "tight-limit",
            {{slowest->file}, "an accepted solution is close to the time limit: " + slowest->description},
            suggestion);
    }
    if (fastest && fastest->share < safe_margin) {
        audit.findings.warn(
            "loose-limit",
            {{fastest->file},
             "a solution that should be too slow is close to the time limit: " + fastest->description},
            "Add heavier tests, or lower the limit. " + suggestion);
    }
    audit.findings.note("time-margins",
                        {audit.problem.origin.defined_at,
                         "the margins of the time limit of " + format_time(judged.limits.time),
                         "slowest AC: " + slowest->description + " (only runs that should be AC count)" +
                             (fastest ? "\nfastest expected TLE: " + fastest->description : "") +
                             margins_by_subtask(judged, relaxed)},
                        suggestion);
}

// The tests that were skipped after a timeout are tried from the smallest on, and briefly: most will time out
// too.
void check_wrong_after_timeout(Audit& audit, const ProblemReport& judged, const ProblemReport& relaxed) {
    constexpr int max_timeouts = 2;
    const Rules& rules = audit.problem.rules;
    Indexes by_size = audit.tests;
    std::ranges::stable_sort(by_size, {}, [&](std::size_t test) { return audit.input(test).data.size(); });
    const auto check_one = [&](Worker& worker, std::size_t index, Findings& findings) {
        const SolutionResult& result = judged.results[index];
        const build::Executable& solution = *audit.prepared.solutions[index];
        int timeouts = 0;
        for (const std::size_t test : by_size) {
            if (!is_meant_to_be_only_slow(judged, result, test)) continue;
            TestResult known = result.tests[test];
            if (const TestResult& later = relaxed.results[index].tests[test];
                known.verdict == Verdict::SKIP || later.verdict == Verdict::WA)
                known = later;
            if (known.verdict == Verdict::SKIP && timeouts < max_timeouts) {
                Limits limits = judge::limits_for(rules, solution, audit.answer(test).data.size(),
                                                  rules.tests[test].limits);
                limits.time = std::min(limits.time, std::max(limits.time / 4, 250 * millisecond));
                known = evaluate_cached(worker, rules, solution,
                                        {rules.tests[test], audit.input(test), audit.answer(test)},
                                        {.limits = limits, .repeats = judge::Repeats::none});
                timeouts += known.verdict == Verdict::TLE ? 1 : 0;
            }
            if (known.verdict != Verdict::WA) continue;
            return findings.warn(
                "hidden-wrong-answer",
                {{result.file},
                 fmt::format("{} should only be too slow, but is also WA on test {}", result.name,
                             judged.tests[test]),
                 known.message},
                "It would fail under any limit, so it shows nothing about this one. Mend it, or expect "
                "WA too.");
        }
    };
    audit.for_each("Checking slow solutions", all_indexes(judged.results.size()), check_one);
}

}  // namespace grader::workflow
