#include "model/standings.hpp"

#include <algorithm>
#include <map>

namespace grader {

std::vector<Standing> rank_students(const Report& report) {
    std::map<std::pair<std::string, std::string>, Standing> by_name;
    std::map<std::string, std::size_t> namesakes;
    for (std::size_t i = 0; i < report.problems.size(); ++i) {
        for (const SolutionResult& result : report.problems[i].results) {
            if (result.student.empty()) continue;
            Standing& standing = by_name[{result.student, result.student_id}];
            if (standing.student.empty()) ++namesakes[result.student];
            standing.student = result.student;
            standing.id = result.student_id;
            standing.is_late = standing.is_late || result.is_late;
            standing.score += result.total.score;
            standing.results.resize(report.problems.size());
            standing.results[i] = &result;
        }
    }
    std::vector<Standing> standings;
    standings.reserve(by_name.size());
    for (auto& [name, standing] : by_name) {
        standing.label = standing.student;
        if (namesakes[standing.student] > 1 && !standing.id.empty())
            standing.label += " (" + standing.id + ")";
        standings.push_back(std::move(standing));
    }
    std::sort(standings.begin(), standings.end(), [](const Standing& left, const Standing& right) {
        return left.score != right.score ? left.score > right.score : natural_less(left.label, right.label);
    });
    for (std::size_t i = 0; i < standings.size(); ++i) {
        standings[i].rank =
            i > 0 && standings[i].score == standings[i - 1].score ? standings[i - 1].rank : i + 1;
    }
    return standings;
}

bool handed_in_nothing(const Standing& standing) {
    return std::all_of(standing.results.begin(), standing.results.end(), [](const SolutionResult* result) {
        return result != nullptr && result->not_judged == no_submission;
    });
}

Points full_marks(const Standing& standing) {
    Points full = 0;
    for (const SolutionResult* result : standing.results)
        full += result != nullptr ? result->total.max_score : 0;
    return full;
}

}  // namespace grader
