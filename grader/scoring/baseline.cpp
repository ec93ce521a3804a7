#include "scoring/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/printable.hpp"
#include "model/standings.hpp"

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

Strings changed_tests(const ProblemReport& old_problem, const SolutionResult& before,
                      const ProblemReport& problem, const SolutionResult& after) {
    std::map<std::string, Verdict> old;
    for (std::size_t i = 0; i < before.tests.size(); ++i) old[old_problem.tests[i]] = before.tests[i].verdict;
    Strings changes;
    for (std::size_t i = 0; i < after.tests.size(); ++i) {
        const Verdict now = after.tests[i].verdict;
        const auto then = old.extract(problem.tests[i]);
        if (now == Verdict::SKIP || (then && then.mapped() == now)) continue;
        if (then && then.mapped() == Verdict::SKIP && now == Verdict::AC) continue;
        changes.push_back(fmt::format("test {} {} -> {}", problem.tests[i],
                                      then ? name_of(then.mapped()) : "new", name_of(now)));
    }
    for (const auto& [name, verdict] : old) changes.push_back("test " + name + " is gone");
    return changes;
}

std::string why_mark_changed(const ProblemReport& old_problem, const SolutionResult& before,
                             const ProblemReport& problem, const SolutionResult& after) {
    const auto has_run = [](const SolutionResult& result) {
        return result.total.verdict != Verdict::CE && result.total.verdict != Verdict::SKIP;
    };
    Strings reasons;
    if (before.name != after.name || before.assumed != after.assumed)
        reasons.push_back(after.absence != Absence::none ? after.not_judged
                          : after.assumed.empty()        ? "judged " + after.name
                                                         : join(after.assumed, "; "));
    if (before.total.score != after.total.score) {
        const Strings tests = changed_tests(old_problem, before, problem, after);
        reasons.push_back(!has_run(before) || !has_run(after)
                              ? name_of(before.total.verdict) + " -> " + name_of(after.total.verdict)
                          : tests.empty() ? "the same verdicts earn other points"
                                          : clip(join(tests, ", "), 200));
    }
    if (before.late_percent != after.late_percent)
        reasons.push_back(after.lateness.empty() ? "no longer late" : after.lateness);
    for (const Adjustment& adjustment : after.adjustments) {
        if (!contains(before.adjustments, adjustment)) reasons.push_back(describe_adjustment(adjustment));
    }
    for (const Adjustment& adjustment : before.adjustments) {
        if (!contains(after.adjustments, adjustment))
            reasons.push_back("withdrawn: " + describe_adjustment(adjustment));
    }
    return join(reasons, "; ");
}

bool has_points(const SolutionResult& result) {
    return result.absence != Absence::no_submission && !is_unsettled(result);
}

// A student's id is unknown until they hand in, and Moodle gives another for a late assignment.
const SolutionResult* same_student(const SolutionResult& wanted, const ProblemReport& own,
                                   const ProblemReport& other) {
    const auto namesakes = [&](const ProblemReport& problem) {
        return std::ranges::count(problem.results, wanted.student, &SolutionResult::student);
    };
    for (const SolutionResult& result : other.results) {
        if (result.student == wanted.student &&
            (result.student_id == wanted.student_id || (namesakes(own) == 1 && namesakes(other) == 1)))
            return &result;
    }
    return nullptr;
}

// A line for each student whose points have changed.
void compare_students(const ProblemReport& old, const ProblemReport& problem, std::vector<Change>& changes) {
    const auto add = [&](const ProblemReport& own, const SolutionResult& result, Kind kind,
                         const std::string& message) {
        const bool has_namesake =
            std::ranges::count(own.results, result.student, &SolutionResult::student) > 1;
        changes.push_back({problem.name,
                           result.student + (has_namesake ? " (" + result.student_id + ")" : ""),
                           &own == &problem ? result.file : "", kind, message});
    };
    for (const SolutionResult& after : problem.results) {
        const SolutionResult* before = same_student(after, problem, old);
        if (!has_points(after)) continue;
        const Points score = adjusted_score(after);
        if (before == nullptr || !has_points(*before)) {
            add(problem, after, Kind::other,
                "new, with " + format_points(score) + " points" +
                    (after.lateness.empty() ? "" : ": " + after.lateness));
        } else if (before->total.complete && after.total.complete && adjusted_score(*before) != score) {
            add(problem, after, score < adjusted_score(*before) ? Kind::lost_points : Kind::better,
                fmt::format("{} -> {}: {}", format_points(adjusted_score(*before)), format_points(score),
                            why_mark_changed(old, *before, problem, after)));
        }
    }
    for (const SolutionResult& before : old.results) {
        const SolutionResult* after = same_student(before, old, problem);
        if (has_points(before) && (after == nullptr || !has_points(*after)))
            add(old, before, Kind::other, "not judged this time");
    }
}

}  // namespace

std::vector<Change> changes_since(const Report& before, const Report& after) {
    std::vector<Change> changes;
    const ProblemReport nothing;
    for (const ProblemReport& problem : after.problems) {
        const ProblemReport* found = find_by(before.problems, &ProblemReport::name, problem.name);
        const ProblemReport& old = found != nullptr ? *found : nothing;
        if (before.is_class() && after.is_class()) {
            compare_students(old, problem, changes);
            continue;
        }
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
