#include "workflow/submit/rejudge.hpp"

#include <algorithm>

#include "store/history.hpp"
#include "workflow/run/run.hpp"
#include "workflow/submit/submissions.hpp"

namespace grader::workflow {
namespace {

// Returns what changed, in words.
std::string record_again(const store::History& history, Submission& submission, const Rules& rules,
                         const ProblemReport& problem, const SolutionResult& result) {
    const auto outcome = [&] { return name_of(submission.verdict) + " " + format_points(submission.score); };
    const std::string before = outcome();
    if (!take_result(submission, rules, problem, result)) {
        if (!result.total.complete) return before + ", kept: not every test could be judged";
        const auto test = result.total.deciding_test;
        return before + ", kept: " + first_line(test ? result.tests[*test].message : result.not_judged);
    }
    history.update_result(submission);
    return outcome() == before ? before + ", as before" : before + " -> " + outcome();
}

}  // namespace

Rejudgement rejudge(Pool& pool, const Workspace& workspace, std::vector<ProblemStatus> statuses,
                    Progress& progress) {
    const store::History history(workspace.root);
    std::vector<Assignment> assignments;
    for (std::size_t i = 0; i < statuses.size(); ++i) {
        if (statuses[i].submissions.empty()) continue;
        const Problem& problem = workspace.problems[i];
        Assignment& assignment = assignments.emplace_back(select(problem, {}, {}));
        for (const Submission& submission : statuses[i].submissions) {
            const Path folder = pool.worker().context.cache.new_scratch_path();
            make_folders(folder);
            const Path first_file = restore(history.files_of(submission.id), folder);
            const Path source = submission.language == answers_language ? folder : first_file;
            const Program program = make_program(std::to_string(submission.id) + " " + submission.name,
                                                 source, submission.language, problem, workspace.languages);
            assignment.entrants.push_back(
                {{as_solution(program, problem, workspace.languages), {.overall = {}}}});
        }
    }
    Rejudgement done{judge_all(pool, assignments, prepare(pool, assignments, progress),
                               {.explain_crash = true}, progress)};
    for (const ProblemReport& judged : done.report.problems) {
        const auto status = std::ranges::find(statuses, judged.name, &ProblemStatus::problem);
        const Rules& rules = workspace.problems[static_cast<std::size_t>(status - statuses.begin())].rules;
        for (std::size_t i = 0; i < judged.results.size(); ++i) {
            status->submissions[i].fingerprint = status->fingerprint;
            done.submissions.push_back(
                {judged.name, judged.results[i].name,
                 record_again(history, status->submissions[i], rules, judged, judged.results[i])});
        }
    }
    return done;
}

}  // namespace grader::workflow
