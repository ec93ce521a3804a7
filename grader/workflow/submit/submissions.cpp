#include "workflow/submit/submissions.hpp"

#include <algorithm>
#include <set>

#include "scoring/best.hpp"
#include "scoring/score.hpp"
#include "sources/sources.hpp"
#include "store/history.hpp"
#include "workflow/answers.hpp"
#include "workflow/fingerprint.hpp"

namespace grader::workflow {
namespace {

void add_best_score(const Problem& problem, ProblemStatus& status) {
    const auto best_of = [&](const std::vector<Submission>& some) {
        if (problem.rules.is_output_only())
            return std::max(best_per_test(some, problem.rules), best_submission(some));
        return problem.best_per_subtask ? best_per_subtask(some, problem.rules.subtasks)
                                        : best_submission(some);
    };
    status.best_score = best_of(status.submissions);
    status.max_score = rounded(total_of(problem.rules.subtasks, &Subtask::points), problem.rules.rounding);
    std::vector<Submission> current = status.submissions;
    const std::size_t outdated =
        std::erase_if(current, [&](const Submission& submission) { return status.is_outdated(submission); });
    status.best_may_change =
        outdated > 0 && (best_of(current) < status.max_score || status.best_score > status.max_score);
}

SubmittedFiles snapshot_of_answers(const Program& solution, const Rules& rules) {
    Strings notes;
    const build::Executable gathered = gather_answers(rules, solution, notes);
    const Path base = is_folder(solution.file) ? solution.file : solution.file.parent_path();
    std::set<Path> seen;
    SubmittedFiles files;
    for (const auto& [test, file] : gathered.answers.value_or(std::map<std::string, Path>{})) {
        if (seen.insert(file).second) files.emplace_back(file.lexically_relative(base), read_file(file));
    }
    return files;
}

}  // namespace

SubmittedFiles snapshot_of(const Program& solution, const Rules& rules, const Languages& languages) {
    if (solution.language == answers_language) return snapshot_of_answers(solution, rules);
    std::vector<Path> own{solution.file};
    Path base = solution.file.parent_path();
    for (const sources::SourceFile& file : files_of(solution, languages, sources::Author::contestant)) {
        if (file.is_from_library || is_within(file.original, solution.overlay) ||
            contains(own, file.original) || !is_file(file.original))
            continue;
        own.push_back(file.original);
        while (!is_within(file.original, base)) base = base.parent_path();
    }
    return transformed(own, [&](const Path& file) {
        return std::pair(file.lexically_relative(base).string(), read_file(file));
    });
}

Path restore(const SubmittedFiles& files, const Path& folder) {
    for (const auto& [name, content] : files) {
        const Path path = (folder / name).lexically_normal();
        if (!is_within(path, folder))
            throw MachineError("the history holds a file outside its submission: " + name);
        make_folders(path.parent_path());
        write_file(path, content);
    }
    return files.empty() ? folder : folder / files.front().first;
}

bool take_result(Submission& submission, const Rules& rules, const ProblemReport& problem,
                 const SolutionResult& result) {
    if (result.total.verdict == Verdict::JE || result.total.verdict == Verdict::SKIP ||
        !result.total.complete)
        return false;
    submission.verdict = result.total.verdict;
    submission.score = result.total.score;
    submission.max_score = result.total.max_score;
    submission.subtasks.clear();
    for (std::size_t i = 0; i < problem.subtasks.size(); ++i) {
        submission.subtasks.push_back(
            {problem.subtasks[i].name, result.subtasks[i].verdict, result.subtasks[i].score});
    }
    submission.tests.clear();
    for (std::size_t i = 0; i < problem.tests.size() && rules.is_output_only(); ++i)
        submission.tests.push_back({problem.tests[i], result.tests[i].verdict, result.tests[i].credit});
    return true;
}

std::vector<ProblemStatus> read_statuses(const Workspace& workspace) {
    const store::History history(workspace.root);
    std::vector<ProblemStatus> statuses;
    for (const Problem& problem : workspace.problems) {
        ProblemStatus& status = statuses.emplace_back(ProblemStatus{.problem = problem.name});
        status.submissions = history.submissions_to(problem.name);
        if (!status.submissions.empty())
            status.fingerprint = scoring_fingerprint(problem.rules, workspace.languages);
        add_best_score(problem, status);
    }
    return statuses;
}

}  // namespace grader::workflow
