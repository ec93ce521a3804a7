#include "workflow/run/run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/diagnose.hpp"
#include "judge/evaluate_cached.hpp"
#include "scoring/score.hpp"
#include "scoring/skipping.hpp"

namespace grader::workflow {
namespace {

using build::Executable;

template <typename Item>
std::vector<Item> pick(const std::vector<Item>& items, const Indexes& indexes) {
    std::vector<Item> picked;
    for (const std::size_t index : indexes) picked.push_back(items[index]);
    return picked;
}

std::vector<Subtask> selected_subtasks(const Assignment& assignment) {
    const Indexes& kept = assignment.selected_subtasks;
    std::vector<Subtask> subtasks = pick(assignment.problem.rules.subtasks, kept);
    for (Subtask& subtask : subtasks) {
        for (std::size_t& required : subtask.required) {
            required =
                static_cast<std::size_t>(std::lower_bound(kept.begin(), kept.end(), required) - kept.begin());
        }
    }
    return subtasks;
}

SolutionResult empty_result(const Assignment& assignment, const Entrant& entrant, const Executable& built) {
    SolutionResult result{.name = entrant.solution.program.name,
                          .file = display_path(entrant.solution.program.file),
                          .student = entrant.student,
                          .language = entrant.solution.program.language,
                          .time_limit = judge::limits_for(assignment.problem.rules, built, 0).time,
                          .extra_memory = built.extra_memory,
                          .expectation = entrant.solution.expectation,
                          .repeat_command = entrant.repeat_command,
                          .shrink_command = entrant.shrink_command};
    auto& per_subtask = result.expectation.subtasks;
    if (!per_subtask.empty()) per_subtask = pick(per_subtask, assignment.selected_subtasks);
    // Some of the subtasks cannot reach a total that is stated for all of them.
    if (result.expectation.is_stated &&
        assignment.selected_subtasks.size() < assignment.problem.rules.subtasks.size())
        result.expectation.min_score.reset();
    if (entrant.in_shard)
        (built.status == Executable::Status::compile_error ? result.compile_error : result.not_judged) =
            built.error;
    for (const bool selected : assignment.selected_tests) {
        const bool is_own = entrant.own_tests.empty() || entrant.own_tests[result.tests.size()];
        result.tests.push_back({.selected = selected && entrant.in_shard && is_own});
    }
    return result;
}

// One problem while it is being judged.
class Judging {
public:
    Judging(const Assignment& assignment, const Prepared& prepared, const RunPolicy& policy)
        : assignment_(assignment),
          prepared_(prepared),
          // Each answer to an output-only problem may be the best for its test.
          skips_(!policy.skip_nothing && !assignment.problem.rules.is_output_only()) {
        const Problem& problem = assignment.problem;
        report_ = {.name = problem.name,
                   .title = problem.title,
                   .limits = problem.rules.limits,
                   .subtasks = selected_subtasks(assignment),
                   .rounding = problem.rules.rounding};
        for (const TestCase& test : problem.rules.tests) report_.tests.push_back(test.name);
        memberships_ = memberships_of(report_.subtasks, problem.rules.tests.size());
        for (std::size_t i = 0; i < assignment.entrants.size(); ++i) {
            report_.results.push_back(
                empty_result(assignment, assignment.entrants[i], *prepared.solutions[i]));
            for (std::size_t test = 0; test < prepared.tests.size(); ++test) {
                if (!prepared.tests[test]) report_.results.back().tests[test].selected = false;
            }
            skipping_.emplace_back(report_.subtasks, memberships_,
                                   assignment.entrants[i].solution.expectation);
        }
    }

    // Test by test, across solutions: a solution's failure is then usually known before its next test starts.
    template <typename Visit>
    void for_each_evaluation(const Visit& visit) const {
        for (std::size_t test = 0; test < report_.tests.size(); ++test) {
            for (std::size_t entrant = 0; entrant < report_.results.size(); ++entrant) {
                if (report_.results[entrant].tests[test].selected && prepared_.solutions[entrant]->ready())
                    visit(entrant, test);
            }
        }
    }

    void evaluate(judge::Worker& worker, std::size_t entrant, std::size_t test, Progress& progress) {
        if (const std::lock_guard lock(mutex_); skips_ && skipping_[entrant].is_needless(test)) return;
        const Executable& solution = *prepared_.solutions[entrant];
        progress.working_on(solution.name + " on " + report_.tests[test]);
        const Rules& rules = assignment_.problem.rules;
        TestResult result = assignment_.entrants[entrant].may_use_cache
                                ? evaluate_cached(worker, rules, solution, case_of(test))
                                : judge::evaluate(worker, rules, solution, case_of(test).data()).result;
        result.input_size = case_of(test).input.data.size();
        const std::lock_guard lock(mutex_);
        skipping_[entrant].record(test, result);
        report_.results[entrant].tests[test] = std::move(result);
    }

    void score_all() {
        for (SolutionResult& result : report_.results) {
            if (skips_) forget_needless(report_.subtasks, result);
            score(report_.subtasks, result, report_.rounding);
        }
    }

    // False if there is no unexpected RE.
    bool explain_first_crash(judge::Worker& worker, Progress& progress) {
        for (std::size_t entrant = 0; entrant < report_.results.size(); ++entrant) {
            SolutionResult& result = report_.results[entrant];
            for (const Tally& subtask : result.subtasks) {
                if (subtask.as_expected || subtask.verdict != Verdict::RE || !subtask.deciding_test) continue;
                const std::size_t test = *subtask.deciding_test;
                progress.begin("Checking with sanitizers", 0);
                explain_failure(worker, assignment_.problem.rules,
                                assignment_.entrants[entrant].solution.program, case_of(test).data(),
                                result.tests[test]);
                progress.end();
                return true;
            }
        }
        return false;
    }

    ProblemReport take_report() { return std::move(report_); }

private:
    judge::StoredCase case_of(std::size_t test) const {
        return {assignment_.problem.rules.tests[test], prepared_.tests[test]->input.content,
                prepared_.tests[test]->answer.content};
    }
    const Assignment& assignment_;
    const Prepared& prepared_;
    bool skips_;
    ProblemReport report_;
    std::vector<Indexes> memberships_;
    std::vector<Skipping> skipping_;
    std::mutex mutex_;
};

}  // namespace

Report judge_all(Pool& pool, const std::vector<Assignment>& assignments,
                 const std::vector<Prepared>& prepared, const RunPolicy& policy, Progress& progress) {
    const sandbox::Isolation& isolation = pool.worker().context.isolation;
    Report report{.isolation = {isolation.landlock_abi, isolation.seccomp, isolation.gaps()},
                  .skipped_nothing = policy.skip_nothing};

    struct Task {
        Judging* judging;
        std::size_t entrant;
        std::size_t test;
    };
    std::deque<Judging> problems;
    std::vector<Task> tasks;
    for (std::size_t i = 0; i < assignments.size(); ++i) {
        append(report.errors, prepared[i].errors);
        append(report.notes, prepared[i].notes);
        for (const std::string& note : assignments[i].problem.origin.notes)
            report.notes.push_back(assignments[i].problem.name + ": " + note);
        for (const auto& [place, message, detail] : assignments[i].problem.origin.warnings) {
            const std::string line = place.line > 0 ? fmt::format(":{}:{}", place.line, place.column) : "";
            report.notes.push_back(fmt::format("{}{}: {}", place.file, line, message));
        }
        if (!prepared[i].can_be_judged()) continue;
        Judging& judging = problems.emplace_back(assignments[i], prepared[i], policy);
        judging.for_each_evaluation([&](std::size_t entrant, std::size_t test) {
            tasks.push_back({&judging, entrant, test});
        });
    }

    if (!tasks.empty()) progress.begin("Judging", tasks.size());
    pool.for_each(tasks.size(), [&](judge::Worker& worker, std::size_t index) {
        tasks[index].judging->evaluate(worker, tasks[index].entrant, tasks[index].test, progress);
        progress.step_done();
    });
    progress.end();
    bool explained = !policy.explain_crash;
    for (Judging& judging : problems) {
        judging.score_all();
        explained = explained || judging.explain_first_crash(pool.worker(), progress);
        report.problems.push_back(judging.take_report());
    }
    append(report.notes, pool.worker().context.builder.notes());
    return report;
}

}  // namespace grader::workflow
