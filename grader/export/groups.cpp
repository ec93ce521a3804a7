#include "export/groups.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iterator>
#include <numeric>
#include <random>

#include "base/interrupt.hpp"
#include "base/printable.hpp"
#include "scoring/score.hpp"

namespace grader::exporting {
namespace {

// Nothing for a judge error.
std::optional<Points> score_for(const std::vector<Subtask>& subtasks, const std::vector<Credit>& credits) {
    SolutionResult result;
    for (const Credit credit : credits) {
        const Verdict verdict = credit == full_credit ? Verdict::AC : credit > 0 ? Verdict::PC : Verdict::WA;
        result.tests.push_back({.verdict = verdict, .credit = credit});
    }
    score(subtasks, result, std::nullopt);
    return result.total.verdict == Verdict::JE ? std::nullopt : std::optional(result.total.score);
}

// A legacy Kattis package has a tree of groups, which its subtasks only sum up. Whether they do so faithfully
// is tried on results that fail in one subtask, in all but one, and here and there.
bool scores_alike(const Draft& draft, const Checking& checking, const std::vector<Subtask>& flat) {
    const std::size_t count = draft.rules.tests.size();
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same trials every time
    const auto agree_on = [&](const auto& fails) {
        throw_if_interrupted();
        for (const Credit lowered : {Credit{0}, full_credit / 2}) {
            std::vector<Credit> credits(count, full_credit);
            for (std::size_t test = 0; test < count; ++test) {
                if (fails(test)) credits[test] = checking.may_be_partial(test) ? lowered : 0;
            }
            const auto wanted = score_for(draft.rules.subtasks, credits);
            if (wanted && std::abs(*wanted - score_for(flat, credits).value_or(0)) > std::ssize(flat))
                return false;
        }
        return true;
    };
    for (const Subtask& subtask : flat) {
        const auto is_inside = [&](std::size_t test) {
            return std::ranges::binary_search(subtask.tests, test);
        };
        if (!agree_on(is_inside) || !agree_on([&](std::size_t test) { return !is_inside(test); }) ||
            !agree_on([&](std::size_t test) { return test == subtask.tests.front(); }) ||
            !agree_on([&](std::size_t test) { return test == subtask.tests.back(); }))
            return false;
    }
    for (std::size_t trial = 0; trial < 200; ++trial) {
        const std::size_t rarity = trial % 2 == 0 ? count : 2 + trial % 7;
        if (!agree_on([&](std::size_t /*test*/) { return random() % rarity == 0; })) return false;
    }
    return true;
}

// Where several rules give the same score, `min` is the one that every judge has.
void simplify(Subtask& subtask, std::size_t index, bool may_be_partial) {
    const bool needs_all = contains(subtask.required, index) || subtask.scoring == Scoring::product;
    if (subtask.points == 0) subtask.required.clear();
    if (subtask.points == 0 || subtask.tests.size() == 1 || (needs_all && !may_be_partial))
        subtask.scoring = Scoring::min;
    if (subtask.scoring == Scoring::min && (!may_be_partial || subtask.partial_is_enough))
        std::erase(subtask.required, index);
    if (subtask.scoring != Scoring::sum) subtask.weights.clear();
}

class Grouper {
public:
    Grouper(Draft& draft, const Checking& checking)
        : draft_(draft),
          checking_(checking),
          subtasks_(draft.rules.subtasks),
          first_groups_(subtasks_.size()) {}

    std::vector<Group> run() {
        for (std::size_t i = 0; i < subtasks_.size(); ++i) {
            subtasks_[i].groups.clear();
            simplify(subtasks_[i], i, checking_.may_be_partial(subtasks_[i].tests));
        }
        if (draft_.problem.origin.has_unbounded_scores) {
            draft_.refuse("scores without an upper bound");
        } else if (!groups_of(draft_.rules.subtasks).empty() && !scores_alike(draft_, checking_, subtasks_)) {
            draft_.refuse("this package's tree of groups, which scores unlike any list of subtasks");
        }
        for (std::size_t i = 0; i < subtasks_.size(); ++i) add(i);
        return std::move(groups_);
    }

private:
    void add(std::size_t index) {
        const Subtask& subtask = subtasks_[index];
        Group group{index, subtask.name, subtask.points, subtask.tests, subtask.scoring};
        group.may_be_partial = checking_.may_be_partial(subtask.tests);
        for (const std::size_t other : subtask.required) require(group, other);
        const bool shares_points = std::ranges::any_of(subtask.tests, [&](std::size_t test) {
            return draft_.rules.tests[test].score_use == ScoreUse::shared && checking_.may_be_partial(test);
        });
        if (shares_points && subtask.scoring != Scoring::min && !draft_.is_legacy())
            draft_.refuse("tests that share the points of subtask " + in_quotes(subtask.name) + " unequally");
        first_groups_[index] = groups_.size();
        if (subtask.weights.empty() && !subtask.tests.empty()) groups_.push_back(group);
        if (!subtask.weights.empty()) split_by_weight(group, subtask);
    }

    void require(Group& group, std::size_t other) {
        const Subtask& needed = subtasks_[other];
        const std::string feature =
            fmt::format("that subtask {} requires {}", in_quotes(group.name), in_quotes(needed.name));
        if (checking_.may_be_partial(needed.tests)) {
            draft_.refuse(feature + ", whose tests may get partial credit" + partial_credit_advice);
        } else if (draft_.format == Format::kattis && other < group.subtask &&
                   needed.scoring == Scoring::min) {
            group.required.push_back(first_groups_[other]);
        } else if (group.scoring == Scoring::min || group.scoring == Scoring::product) {
            // A failed test then takes all of its points, just as a failed requirement does.
            Indexes both;
            std::ranges::set_union(group.tests, needed.tests, std::back_inserter(both));
            group.has_borrowed_tests = group.has_borrowed_tests || both != group.tests;
            group.tests = std::move(both);
        } else {
            draft_.refuse(feature + " and is scored by " + name_of(group.scoring));
        }
    }

    void split_by_weight(const Group& whole, const Subtask& subtask) {
        std::map<std::int64_t, Indexes> by_weight;
        for (std::size_t i = 0; i < subtask.tests.size(); ++i)
            by_weight[subtask.weights[i]].push_back(subtask.tests[i]);
        const auto total = std::accumulate(subtask.weights.begin(), subtask.weights.end(), 0.0L);
        for (const auto& [weight, tests] : by_weight) {
            Group& part = groups_.emplace_back(whole);
            part.tests = tests;
            part.points = total > 0 ? std::llround(subtask.points * (weight * std::ssize(tests) / total)) : 0;
        }
        if (by_weight.size() > 1)
            draft_.warn("subtask " + in_quotes(subtask.name) +
                        " becomes a group for each weight of its tests");
    }

    Draft& draft_;
    const Checking& checking_;
    std::vector<Subtask> subtasks_;
    Indexes first_groups_;  // by subtask
    std::vector<Group> groups_;
};

}  // namespace

std::vector<Group> groups_for(Draft& draft, const Checking& checking) {
    return Grouper(draft, checking).run();
}

int decimals_of(const std::vector<Group>& groups) {
    int most = 0;
    for (const Group& group : groups) {
        const std::int64_t parts = group.scoring == Scoring::sum ? std::ssize(group.tests) : 1;
        if ((group.may_be_partial && group.points > 0) || group.points % parts != 0) return max_decimals + 1;
        int decimals = max_decimals;
        for (Points step = group.points / parts; decimals > 0 && step % 10 == 0; step /= 10) --decimals;
        most = std::max(most, decimals);
    }
    return most;
}

}  // namespace grader::exporting
