#include "scoring/skipping.hpp"

#include <algorithm>

namespace grader {

Skipping::Skipping(const std::vector<Subtask>& subtasks, const std::vector<Indexes>& memberships,
                   const Expectation& expectation)
    : subtasks_(subtasks),
      memberships_(memberships),
      expectation_(expectation),
      lost_at_(subtasks.size(), SIZE_MAX) {}

void Skipping::record(std::size_t test, const TestResult& result) {
    if (contains(Verdicts{Verdict::AC, Verdict::PC, Verdict::SKIP}, result.verdict)) return;
    // A rule that asks for a verdict or a message needs the later tests, unless this one gives it that.
    for (const TestRule& rule : expectation_.rules) {
        const bool satisfies =
            std::ranges::binary_search(rule.tests, test) && contains(rule.required, result.verdict);
        if (!rule.message.empty() || (!rule.required.empty() && !satisfies)) return;
    }
    for (const std::size_t subtask : memberships_[test]) {
        const Scoring scoring = subtasks_[subtask].scoring;
        if (scoring == Scoring::min || scoring == Scoring::product)
            lost_at_[subtask] = std::min(lost_at_[subtask], test);
    }
}

bool Skipping::is_needless(std::size_t test) const {
    const Indexes& holders = memberships_[test];
    return !holders.empty() &&
           std::ranges::all_of(holders, [&](std::size_t subtask) { return lost_at_[subtask] < test; });
}

std::vector<Indexes> memberships_of(const std::vector<Subtask>& subtasks, std::size_t test_count) {
    std::vector<Indexes> memberships(test_count);
    for (std::size_t subtask = 0; subtask < subtasks.size(); ++subtask) {
        for (const std::size_t test : subtasks[subtask].tests) memberships[test].push_back(subtask);
    }
    return memberships;
}

void forget_needless(const std::vector<Subtask>& subtasks, SolutionResult& result) {
    std::vector<TestResult>& results = result.tests;
    const std::vector<Indexes> memberships = memberships_of(subtasks, results.size());
    Skipping skipping(subtasks, memberships, result.expectation);
    for (std::size_t test = 0; test < results.size(); ++test) {
        if (skipping.is_needless(test)) results[test] = {.selected = results[test].selected};
        skipping.record(test, results[test]);
    }
}

}  // namespace grader
