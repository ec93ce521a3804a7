#include "scoring/score.hpp"

#include <algorithm>

namespace grader {
namespace {

__extension__ using Wide = __int128;

// Among tests of equal weight the first decides.
int weight(Verdict verdict) {
    switch (verdict) {
        case Verdict::SKIP:
        case Verdict::AC: return 0;
        case Verdict::PC: return 1;
        case Verdict::JE: return 3;
        default: return 2;
    }
}

Tally tally(const Indexes& tests, const SolutionResult& result) {
    Tally sum;
    for (const std::size_t index : tests) {
        const TestResult& test = result.tests[index];
        sum.complete = sum.complete && test.selected;
        if (test.verdict == Verdict::SKIP) continue;
        if (++sum.tests_run == 1) sum.verdict = Verdict::AC;
        sum.time = std::max(sum.time, test.time);
        sum.memory = std::max(sum.memory, test.memory);
        if (weight(test.verdict) > weight(sum.verdict)) {
            sum.verdict = test.verdict;
            sum.deciding_test = index;
        }
    }
    if (!result.compile_error.empty()) sum.verdict = Verdict::CE;
    return sum;
}

// In billionths of a Points, rounded down. A test that did not run has no credit.
Wide earned(const Subtask& subtask, const SolutionResult& result) {
    if (subtask.tests.empty()) return 0;
    Credit lowest = INT64_MAX;
    Credit highest = 0;
    Wide total = 0;
    Wide total_weight = 0;
    Wide product = Wide{subtask.points} * full_credit;
    for (std::size_t i = 0; i < subtask.tests.size(); ++i) {
        const Credit credit = result.tests[subtask.tests[i]].credit;
        const Wide share = subtask.weights.empty() ? 1 : subtask.weights[i];
        lowest = std::min(lowest, credit);
        highest = std::max(highest, credit);
        total += credit * share;
        total_weight += share;
        product = product * std::min(credit, full_credit) / full_credit;
    }
    switch (subtask.scoring) {
        case Scoring::min: return Wide{subtask.points} * lowest;
        case Scoring::max: return Wide{subtask.points} * highest;
        case Scoring::product: return product;
        case Scoring::sum: return total_weight == 0 ? 0 : subtask.points * total / total_weight;
    }
    return 0;
}

// Takes what earned() gives.
Points round_as_stated(Wide fine, const std::optional<Rounding>& rounding) {
    if (!rounding) return static_cast<Points>(fine / full_credit);
    // A credit has only nine decimals. Going to the nearest millionth first makes three thirds a whole again.
    const auto points = static_cast<Points>((fine + full_credit / 2) / full_credit);
    Points unit = one_point;
    for (int decimal = 0; decimal < rounding->decimals; ++decimal) unit /= 10;
    const Points twice_rest = 2 * (points % unit);
    const bool tie_goes_up = rounding->mode == Rounding::Mode::half_up || (points / unit) % 2 == 1;
    const bool goes_up =
        rounding->mode != Rounding::Mode::down && (twice_rest > unit || (twice_rest == unit && tie_goes_up));
    return (points / unit + (goes_up ? 1 : 0)) * unit;
}

bool meets(const Tally& tally, const Verdicts& allowed) {
    if (tally.verdict == Verdict::JE) return false;
    if (allowed.empty() || tally.verdict == Verdict::SKIP || contains(allowed, tally.verdict)) return true;
    // The failure that is expected may lie in a test that was left out.
    return !tally.complete && tally.verdict == Verdict::AC;
}

bool forbids(const TestRule& rule, Verdict verdict) {
    return verdict != Verdict::SKIP && !rule.permitted.empty() && !contains(rule.permitted, verdict);
}

// Returns whether there are any.
bool find_forbidden_tests(const std::vector<Subtask>& subtasks, SolutionResult& result) {
    std::vector<bool> is_forbidden(result.tests.size());
    for (const TestRule& rule : result.expectation.rules) {
        for (const std::size_t test : rule.tests) {
            if (forbids(rule, result.tests[test].verdict)) is_forbidden[test] = true;
        }
    }
    bool found = false;
    for (std::size_t i = 0; i < subtasks.size() && !result.expectation.rules.empty(); ++i) {
        const Indexes& tests = subtasks[i].tests;
        const auto first = std::ranges::find_if(tests, [&](std::size_t test) { return is_forbidden[test]; });
        if (first != tests.end()) result.subtasks[i].forbidden_test = *first;
        found = found || first != tests.end();
    }
    return found;
}

// Tests that were left out may hold what a rule requires, but cannot undo what it forbids.
bool meets(const SolutionResult& result, const TestRule& rule) {
    bool has_verdict = rule.required.empty();
    bool has_message = rule.message.empty();
    for (const std::size_t index : rule.tests) {
        const TestResult& test = result.tests[index];
        if (forbids(rule, test.verdict)) return false;
        has_verdict = has_verdict || !test.selected || contains(rule.required, test.verdict);
        has_message = has_message || !test.selected || contains_text(test.message, rule.message);
    }
    return has_verdict && has_message && result.compile_error.empty();
}

bool meets_as_a_whole(const SolutionResult& result, bool groups_accept) {
    const Expectation& expected = result.expectation;
    const Tally& total = result.total;
    if (total.verdict == Verdict::SKIP)
        return !expected.min_score || expected.is_stated || *expected.min_score == 0;
    // What does not compile scores nothing, but shows nothing about the tests either.
    if (total.verdict == Verdict::CE && expected.overall.empty() && expected.subtasks.empty() &&
        (expected.max_score || !expected.subtask_scores.empty()))
        return false;
    const bool too_low =
        total.score < expected.min_score.value_or(0) && (total.complete || !expected.is_stated);
    return meets(total, expected.overall) && !too_low &&
           (groups_accept || !expected.groups_must_accept || !total.complete) &&
           std::ranges::all_of(expected.rules, [&](const TestRule& rule) { return meets(result, rule); });
}

void compare_with_expectation(const std::vector<Subtask>& subtasks, SolutionResult& result,
                              bool groups_accept) {
    const Expectation& expected = result.expectation;
    const bool overall_met = meets_as_a_whole(result, groups_accept);
    const bool breaks_a_rule = find_forbidden_tests(subtasks, result);
    const auto has_wrong_failure = [&](const Tally& subtask) {
        if (breaks_a_rule && expected.overall.empty()) return subtask.forbidden_test.has_value();
        return subtask.deciding_test && !contains(expected.overall, subtask.verdict);
    };
    const bool has_culprit = std::ranges::any_of(result.subtasks, has_wrong_failure);
    // Too many points are no failed test's doing.
    result.total.as_expected =
        overall_met && result.total.score <= expected.max_score.value_or(result.total.score);
    for (std::size_t i = 0; i < result.subtasks.size(); ++i) {
        Tally& subtask = result.subtasks[i];
        // A missed overall expectation is blamed on the subtasks that failed, or on all if none did.
        const bool blamed = !overall_met && (!has_culprit || has_wrong_failure(subtask));
        subtask.as_expected = !blamed && (expected.subtasks.empty() || meets(subtask, expected.subtasks[i]));
        result.total.as_expected = result.total.as_expected && subtask.as_expected;
    }
}

bool is_unlocked(const Subtask& subtask, const SolutionResult& result) {
    return std::ranges::all_of(subtask.required, [&](std::size_t other) {
        const Tally& needed = result.subtasks[other];
        return needed.complete && (needed.verdict == Verdict::AC ||
                                   (subtask.partial_is_enough && needed.verdict == Verdict::PC));
    });
}

GroupScores scores_in_groups(const std::vector<Subtask>& subtasks, const SolutionResult& result) {
    // Subtasks that the command left out neither add points nor take any away.
    std::vector<TestMark> marks(result.tests.size(), {.is_accepted = true});
    for (const Subtask& subtask : subtasks) {
        const bool unlocked = is_unlocked(subtask, result);
        for (const std::size_t index : subtask.tests) {
            const Verdict verdict = unlocked ? result.tests[index].verdict : Verdict::SKIP;
            marks[index] = {verdict != Verdict::SKIP && verdict != Verdict::JE,
                            verdict == Verdict::AC || verdict == Verdict::PC, result.tests[index].credit};
        }
    }
    return score_groups(groups_of(subtasks), marks);
}

}  // namespace

Points rounded(Points points, const std::optional<Rounding>& rounding) {
    return round_as_stated(Wide{points} * full_credit, rounding);
}

void score(const std::vector<Subtask>& subtasks, SolutionResult& result,
           const std::optional<Rounding>& rounding) {
    result.total = tally(all_indexes(result.tests.size()), result);
    result.subtasks = transformed(subtasks, [&](const Subtask& one) { return tally(one.tests, result); });
    const bool has_groups = !groups_of(subtasks).empty();
    const GroupScores in_groups = has_groups ? scores_in_groups(subtasks, result) : GroupScores{};
    const Tally& total = result.total;
    if (!in_groups.out_of_range.empty() && total.complete && total.tests_run > 0 &&
        total.verdict != Verdict::JE) {
        TestResult& blamed = result.tests[in_groups.blamed_test];
        blamed.verdict = Verdict::JE;
        blamed.credit = 0;
        blamed.message = in_groups.out_of_range;
        return score(subtasks, result, rounding);
    }
    const std::vector<Points> points =
        has_groups ? points_by_subtask(subtasks, in_groups) : std::vector<Points>{};
    Wide unrounded_total = 0;
    for (std::size_t i = 0; i < subtasks.size(); ++i) {
        const Wide fine = has_groups                         ? Wide{points[i]} * full_credit
                          : is_unlocked(subtasks[i], result) ? earned(subtasks[i], result)
                                                             : 0;
        result.subtasks[i].max_score = rounded(subtasks[i].points, rounding);
        result.subtasks[i].score = round_as_stated(fine, rounding);
        result.total.max_score += subtasks[i].points;
        result.total.score += result.subtasks[i].score;
        unrounded_total += fine;
    }
    result.total.max_score = rounded(result.total.max_score, rounding);
    if (rounding) result.total.score = round_as_stated(unrounded_total, rounding);
    compare_with_expectation(subtasks, result, in_groups.is_accepted);
    for (const ScoreRange& range : result.expectation.subtask_scores) {
        const auto index = index_of(subtasks, range.subtask);
        if (!index || !result.subtasks[*index].complete || result.total.verdict == Verdict::SKIP) continue;
        Tally& subtask = result.subtasks[*index];
        if (subtask.score < range.min || subtask.score > range.max)
            subtask.as_expected = result.total.as_expected = false;
    }
}

}  // namespace grader
