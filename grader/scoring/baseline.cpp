#include "scoring/baseline.hpp"

#include <fmt/format.h>

namespace grader {
namespace {

using Kind = Change::Kind;

// Beyond what noise or another machine explains.
bool is_clearly_slower(const Tally& before, const Tally& after) {
    return before.verdict == Verdict::AC && after.verdict == Verdict::AC && after.time > 2 * before.time &&
           after.time > before.time + 50 * millisecond;
}

std::optional<std::pair<Kind, std::string>> compare(const std::string& what, const Tally& before,
                                                    const Tally& after) {
    if (!before.complete || !after.complete) return std::nullopt;
    if (before.score != after.score || before.verdict != after.verdict) {
        const Kind kind = after.score < before.score   ? Kind::lost_points
                          : after.score > before.score ? Kind::better
                                                       : Kind::other;
        return std::pair(kind, fmt::format("{}: {} {} -> {} {}", what, name_of(before.verdict),
                                           format_points(before.score), name_of(after.verdict),
                                           format_points(after.score)));
    }
    if (!is_clearly_slower(before, after)) return std::nullopt;
    return std::pair(Kind::worse, fmt::format("{}: slower, {} -> {}", what, format_time(before.time),
                                              format_time(after.time)));
}

void compare_results(const ProblemReport& old_problem, const SolutionResult& before,
                     const ProblemReport& problem, const SolutionResult& after,
                     std::vector<Change>& changes) {
    const auto note = [&](const std::string& what, const Tally& old_tally, const Tally& tally) {
        if (const auto change = compare(what, old_tally, tally))
            changes.push_back({problem.name, after.name, after.file, change->first, change->second});
    };
    if (before.total.score != after.total.score &&
        (problem.subtasks.size() > 1 || !index_of(old_problem.subtasks, problem.subtasks.front().name))) {
        note("total", before.total, after.total);
    }
    for (std::size_t i = 0; i < problem.subtasks.size(); ++i) {
        const std::string& name = problem.subtasks[i].name;
        if (const auto old = index_of(old_problem.subtasks, name))
            note("subtask " + name, before.subtasks[*old], after.subtasks[i]);
    }
}

}  // namespace

std::vector<Change> changes_since(const Report& before, const Report& after) {
    std::vector<Change> changes;
    const ProblemReport nothing;
    for (const ProblemReport& problem : after.problems) {
        const ProblemReport* found = find_by(before.problems, &ProblemReport::name, problem.name);
        const ProblemReport& old = found != nullptr ? *found : nothing;
        for (const SolutionResult& result : problem.results) {
            if (const SolutionResult* earlier = find_by(old.results, &SolutionResult::name, result.name)) {
                compare_results(old, *earlier, problem, result, changes);
            } else {
                changes.push_back({problem.name, result.name, result.file, Kind::other,
                                   "new, with " + format_points(result.total.score) + " points"});
            }
        }
        for (const SolutionResult& earlier : old.results) {
            if (!contains_by(problem.results, &SolutionResult::name, earlier.name))
                changes.push_back({problem.name, earlier.name, "", Kind::other, "not judged this time"});
        }
    }
    return changes;
}

}  // namespace grader
