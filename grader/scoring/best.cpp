#include "scoring/best.hpp"

#include <algorithm>
#include <map>

#include "scoring/score.hpp"

namespace grader {

Points best_submission(const std::vector<Submission>& submissions) {
    Points best = 0;
    for (const Submission& submission : submissions) best = std::max(best, submission.score);
    return best;
}

Points best_per_subtask(const std::vector<Submission>& submissions, const std::vector<Subtask>& subtasks) {
    return total_of(subtasks, [&](const Subtask& subtask) {
        Points best = 0;
        for (const Submission& submission : submissions) {
            for (const SubtaskScore& earned : submission.subtasks) {
                if (earned.name == subtask.name) best = std::max(best, earned.score);
            }
        }
        return best;
    });
}

Points best_per_test(const std::vector<Submission>& submissions, const Rules& rules) {
    std::map<std::string, TestResult> best;
    for (const Submission& submission : submissions) {
        for (const TestScore& test : submission.tests) {
            if (test.credit > best[test.name].credit) best[test.name] = {test.verdict, test.credit};
        }
    }
    SolutionResult joined;
    for (const TestCase& test : rules.tests) {
        joined.tests.push_back(best[test.name].credit > 0 ? best[test.name] : TestResult{Verdict::WA});
    }
    score(rules.subtasks, joined, rules.rounding);
    return joined.total.score;
}

}  // namespace grader
