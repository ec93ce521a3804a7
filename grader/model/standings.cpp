#include "model/standings.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace grader {
namespace {

constexpr Points hundredth = one_point / 100;

Marking marking_of(const Standing& standing, const Report& report) {
    const auto any = [&](const auto& predicate) {
        return std::ranges::any_of(
            standing.results, [&](const SolutionResult* own) { return own != nullptr && predicate(*own); });
    };
    if (!standing.withheld.empty() || any(is_unsettled)) return Marking::unsettled;
    if (!any([](const SolutionResult& own) { return own.absence != Absence::no_submission; }))
        return Marking::no_submission;
    const bool is_partial = !report.errors.empty() || contains(standing.results, nullptr) ||
                            any([](const SolutionResult& own) { return !own.total.complete; });
    return is_partial ? Marking::partly_run : Marking::marked;
}

// Less than the full score never becomes the full mark.
Points mark_of(const Standing& standing) {
    if (!standing.is_scaled()) return standing.score / hundredth * hundredth;
    const double share = to_double(standing.score) / to_double(standing.max_score);
    const Points mark = std::llround(share * to_double(standing.max_mark) * 100) * hundredth;
    return standing.score < standing.max_score && mark >= standing.max_mark
               ? (standing.max_mark - 1) / hundredth * hundredth
               : mark;
}

}  // namespace

bool is_unsettled(const SolutionResult& result) {
    return result.total.verdict == Verdict::JE || result.absence == Absence::unclear ||
           (result.absence == Absence::none && !result.not_judged.empty());
}

std::vector<Adjustment> adjustments_of(const SolutionResult& result) {
    std::vector<Adjustment> all;
    if (!result.lateness.empty())
        all.push_back(
            {-to_points(to_double(result.total.score) * result.late_percent / 100), result.lateness});
    append(all, result.adjustments);
    return all;
}

Points adjusted_score(const SolutionResult& result) {
    return std::max<Points>(0, result.total.score + total_of(adjustments_of(result), &Adjustment::points));
}

std::string describe_adjustment(const Adjustment& adjustment) {
    const Points size = std::abs(adjustment.points);
    const char* sign = adjustment.points < 0 ? "-" : size > 0 ? "+" : "";
    return sign + format_points(size) + (size == one_point ? " point: " : " points: ") + adjustment.reason;
}

std::vector<Standing> rank_students(const Report& report) {
    std::map<StudentKey, Standing> by_name;
    std::map<std::string, std::size_t> namesakes;
    for (std::size_t i = 0; i < report.problems.size(); ++i) {
        for (const SolutionResult& result : report.problems[i].results) {
            if (result.student.empty()) continue;
            Standing& standing = by_name[{result.student, result.student_id}];
            if (standing.student.empty()) ++namesakes[result.student];
            standing.student = result.student;
            standing.id = result.student_id;
            standing.is_late = standing.is_late || result.is_late;
            standing.score += adjusted_score(result);
            standing.max_score += result.total.max_score;
            standing.results.resize(report.problems.size());
            standing.results[i] = &result;
        }
    }
    std::vector<Standing> standings;
    standings.reserve(by_name.size());
    for (auto& [key, standing] : by_name) {
        standing.label = standing.student;
        if (namesakes[standing.student] > 1 && !standing.id.empty())
            standing.label += " (" + standing.id + ")";
        if (report.withheld_marks.contains(key)) standing.withheld = report.withheld_marks.at(key);
        standing.marking = marking_of(standing, report);
        standing.max_mark = report.roster && standing.max_score > 0
                                ? report.roster->max_grade.value_or(standing.max_score)
                                : standing.max_score;
        standing.mark = mark_of(standing);
        standings.push_back(std::move(standing));
    }
    const auto merit = [](const Standing& one) { return one.has_mark() ? one.score : -1; };
    std::sort(standings.begin(), standings.end(), [&](const Standing& left, const Standing& right) {
        return merit(left) != merit(right) ? merit(left) > merit(right)
                                           : natural_less(left.label, right.label);
    });
    for (std::size_t i = 0; i < standings.size(); ++i)
        standings[i].rank =
            i > 0 && merit(standings[i]) == merit(standings[i - 1]) ? standings[i - 1].rank : i + 1;
    return standings;
}

Strings score_titles(const Report& report) {
    Strings titles{"total"};
    for (const ProblemReport& problem : report.problems) {
        for (const Subtask& subtask : problem.subtasks)
            titles.push_back(problem.name + (problem.subtasks.size() > 1 ? "/" + subtask.name : ""));
    }
    return titles;
}

}  // namespace grader
