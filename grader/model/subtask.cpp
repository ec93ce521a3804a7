#include "model/subtask.hpp"

#include <algorithm>
#include <bitset>
#include <iterator>

#include "base/printable.hpp"

namespace grader {
namespace {

// For each subtask, all that it reaches through one or more links.
std::vector<Indexes> closure_of(const std::vector<Subtask>& subtasks, Indexes Subtask::*links) {
    std::vector<std::bitset<max_subtasks>> reaches(subtasks.size());
    for (std::size_t i = 0; i < subtasks.size(); ++i) {
        for (const std::size_t other : subtasks[i].*links) reaches[i].set(other);
    }
    for (std::size_t through = 0; through < reaches.size(); ++through) {
        for (auto& row : reaches) {
            if (row[through]) row |= reaches[through];
        }
    }
    std::vector<Indexes> closure(subtasks.size());
    for (std::size_t i = 0; i < subtasks.size(); ++i) {
        for (std::size_t other = 0; other < subtasks.size(); ++other) {
            if (reaches[i][other]) closure[i].push_back(other);
        }
    }
    return closure;
}

}  // namespace

std::string name_of(Scoring scoring) {
    constexpr const char* names[] = {"min", "sum", "max", "product"};
    return names[static_cast<std::size_t>(scoring)];
}

std::optional<Scoring> parse_scoring(std::string_view name) {
    for (const Scoring scoring : {Scoring::min, Scoring::sum, Scoring::max, Scoring::product}) {
        if (lowercase(name) == name_of(scoring)) return scoring;
    }
    return std::nullopt;
}

std::string describe_range(std::optional<Points> min, std::optional<Points> max) {
    const std::string low = format_points(min.value_or(0));
    const std::string high = format_points(max.value_or(0));
    if (!min || !max) return (min ? "at least " + low : "at most " + high) + " points";
    return (low == high ? low : low + " to " + high) + " points";
}

std::string describe_expectation(const std::vector<Subtask>& subtasks, const Expectation& expectation) {
    Strings parts;
    for (std::size_t i = 0; i < expectation.subtasks.size(); ++i) {
        parts.push_back(subtasks[i].name + ": " + name_of(expectation.subtasks[i]));
    }
    if (!expectation.overall.empty()) parts.push_back(name_of(expectation.overall));
    for (const TestRule& rule : expectation.rules) {
        const std::string scope = rule.scope.empty() ? "" : " in " + rule.scope;
        if (!rule.required.empty()) parts.push_back("some " + name_of(rule.required) + scope);
        if (!rule.permitted.empty()) parts.push_back("only " + name_of(rule.permitted) + scope);
        if (!rule.message.empty()) parts.push_back("the message " + in_quotes(rule.message) + scope);
    }
    if (expectation.groups_must_accept) parts.emplace_back("accepted by the groups' rules");
    for (const ScoreRange& range : expectation.subtask_scores)
        parts.push_back(describe_range(range.min, range.max) + " in " + range.subtask);
    if (expectation.min_score || expectation.max_score)
        parts.push_back(describe_range(expectation.min_score, expectation.max_score));
    return parts.empty() ? "anything" : join(parts, ", ");
}

bool Expectation::accepted_everywhere() const {
    const auto only_accepted = [](const Verdicts& allowed) { return allowed == Verdicts{Verdict::AC}; };
    return subtasks.empty() ? only_accepted(overall)
                            : std::all_of(subtasks.begin(), subtasks.end(), only_accepted);
}

void Expectation::require_score(Points points) {
    if (!is_stated) overall.clear();
    min_score = std::max(points, min_score.value_or(points));
}

std::optional<std::size_t> index_of(const std::vector<Subtask>& subtasks, std::string_view name) {
    for (std::size_t i = 0; i < subtasks.size(); ++i) {
        if (subtasks[i].name == name) return i;
    }
    return std::nullopt;
}

std::string unknown_subtask(const std::vector<Subtask>& subtasks, std::string_view name) {
    Strings names;
    for (const Subtask& subtask : subtasks) names.push_back(subtask.name);
    return "there is no subtask " + in_quotes(name) + did_you_mean(name, names);
}

std::vector<const TestGroup*> groups_of(const std::vector<Subtask>& subtasks) {
    std::vector<const TestGroup*> groups;
    for (const Subtask& subtask : subtasks) {
        for (const TestGroup& group : subtask.groups) groups.push_back(&group);
    }
    return groups;
}

// The running total is what is rounded down, so that three thirds make a whole.
std::vector<Points> points_by_subtask(const std::vector<Subtask>& subtasks, const GroupScores& scores) {
    std::vector<Points> points;
    long double total = 0;
    Points given = 0;
    for (const Subtask& subtask : subtasks) {
        for (const std::size_t test : subtask.tests) total += scores.by_test[test];
        total = std::min<long double>(total, max_group_score);
        const long double exact = total * one_point;
        given +=
            points.emplace_back(static_cast<Points>(exact + std::min(exact * 1e-15L + 1e-6L, 0.5L)) - given);
    }
    return points;
}

Indexes close_requirements(std::vector<Subtask>& subtasks) {
    const std::vector<Indexes> closure = closure_of(subtasks, &Subtask::required);
    Indexes looped;
    for (std::size_t i = 0; i < subtasks.size(); ++i) {
        subtasks[i].required = closure[i];
        if (contains(closure[i], i)) looped.push_back(i);
    }
    return looped;
}

void include_tests(std::vector<Subtask>& subtasks) {
    const std::vector<Indexes> closure = closure_of(subtasks, &Subtask::included);
    const std::vector<Subtask> before = subtasks;
    for (std::size_t i = 0; i < subtasks.size(); ++i) {
        for (const std::size_t other : closure[i]) {
            Indexes both;
            std::ranges::set_union(subtasks[i].tests, before[other].tests, std::back_inserter(both));
            subtasks[i].tests = std::move(both);
        }
    }
}

}  // namespace grader
