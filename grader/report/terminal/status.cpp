#include "report/terminal/terminal.hpp"

#include <ctime>

namespace grader::report {
namespace {

std::string local_time(std::time_t seconds) {
    std::tm parts{};
    char text[32] = "";
    if (::localtime_r(&seconds, &parts) != nullptr)
        std::strftime(text, sizeof text, "%Y-%m-%d %H:%M", &parts);
    return text;
}

Cell score_cell(Points score, Points max_score) {
    return {format_points(score) + "/" + format_points(max_score),
            score >= max_score ? Tone::good : Tone::plain, true};
}

Cell outdated_mark(bool is_outdated) {
    return {is_outdated ? "outdated" : "", Tone::warning};
}

}  // namespace

std::string render_best_scores(const std::vector<ProblemStatus>& problems, const Screen& screen) {
    std::vector<Row> rows{
        {{"Problem", Tone::bold}, {"Best", Tone::bold, true}, {"Submissions", Tone::bold, true}}};
    for (const ProblemStatus& status : problems) {
        rows.push_back({{status.problem},
                        score_cell(status.best_score, status.max_score),
                        {std::to_string(status.submissions.size()), Tone::plain, true},
                        outdated_mark(status.best_may_change)});
    }
    const Points best = total_of(problems, &ProblemStatus::best_score);
    if (problems.size() > 1)
        rows.push_back(
            {{"Total", Tone::bold}, score_cell(best, total_of(problems, &ProblemStatus::max_score))});
    const bool any_outdated = std::ranges::any_of(problems, &ProblemStatus::best_may_change);
    return render_table(rows, screen) + (any_outdated ? "\nOutdated scores were earned before the problem "
                                                        "changed; grader submit --rejudge renews them.\n"
                                                      : "");
}

std::string render_submissions(const ProblemStatus& status, const Screen& screen) {
    std::vector<Row> rows{heading({"Id", "Submitted", "File", "Verdict", "Score", "Subtasks"})};
    for (const Submission& submission : status.submissions) {
        Strings subtasks;
        for (const SubtaskScore& subtask : submission.subtasks)
            subtasks.push_back(subtask.name + " " + format_points(subtask.score));
        rows.push_back({{std::to_string(submission.id), Tone::plain, true},
                        {local_time(submission.submitted_at)},
                        {submission.name},
                        {name_of(submission.verdict), tone_of(submission.verdict)},
                        score_cell(submission.score, submission.max_score),
                        {join(subtasks, ", ")},
                        outdated_mark(status.is_outdated(submission))});
    }
    return render_table(rows, screen);
}

}  // namespace grader::report
