#include "workflow/run/run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/diagnose.hpp"
#include "judge/evaluate_cached.hpp"
#include "judge/mistakes.hpp"
#include "model/samples.hpp"
#include "scoring/score.hpp"
#include "scoring/skipping.hpp"
#include "workflow/run/datasets.hpp"

namespace grader::workflow {
namespace {

using build::Executable;

template <typename Item>
std::vector<Item> pick(const std::vector<Item>& items, const Indexes& indexes) {
    return transformed(indexes, [&](std::size_t index) { return items[index]; });
}

std::vector<Subtask> selected_subtasks(const Assignment& assignment) {
    const Indexes& kept = assignment.selected_subtasks;
    std::vector<Subtask> subtasks = pick(assignment.problem.rules.subtasks, kept);
    for (Subtask& subtask : subtasks) {
        for (std::size_t& required : subtask.required) {
            required = static_cast<std::size_t>(std::ranges::lower_bound(kept, required) - kept.begin());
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
                          .shrink_command = entrant.shrink_command,
                          .is_debug = built.is_debug,
                          .warnings = built.warnings};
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

// The tests that each get a line, and so run even after a failure.
std::vector<bool> samples_to_show(const Assignment& assignment, const RunPolicy& policy) {
    const std::vector<TestCase>& tests = assignment.problem.rules.tests;
    const bool is_in_folder = assignment.problem.origin.kind == Origin::Kind::test_folder;
    if (!policy.shows_samples ||
        (!is_in_folder && std::ranges::all_of(assignment.entrants, &Entrant::may_use_cache)))
        return std::vector<bool>(tests.size());
    // A few tests in a folder are what a contestant has copied from the statement, whatever they are called.
    constexpr std::size_t few = 12;
    const bool all_are = is_in_folder && tests.size() <= few;
    return transformed(tests, [&](const TestCase& test) { return all_are || looks_like_sample(test); });
}

bool runs_unanswered(const Assignment& assignment, const Prepared& prepared, const RunPolicy& policy) {
    const Problem& problem = assignment.problem;
    return policy.shows_samples && problem.origin.kind == Origin::Kind::test_folder &&
           !problem.rules.is_checked_while_running() && !prepared.unanswered.empty() &&
           prepared.errors.size() == prepared.unanswered.size();
}

// Also a.spec beside a.cpp, if it can be read.
std::vector<spec::Spec> specs_for(const Problem& problem, const Program& solution) {
    const Path beside = spec_beside(solution.file);
    Diagnostics ignored;
    std::vector<spec::Spec> specs;
    for (const auto& spec :
         {problem.authoring.spec, problem.authoring.search_spec,
          why_unreadable(beside, mib) ? std::nullopt : spec::parse(read_file(beside), {}, ignored)}) {
        if (spec) specs.push_back(*spec);
    }
    return specs;
}

// One problem while it is being judged.
class Judging {
public:
    Judging(const Assignment& assignment, const Prepared& prepared, const RunPolicy& policy)
        : assignment_(assignment),
          prepared_(prepared),
          policy_(policy),
          // Each answer to an output-only problem may be the best for its test.
          skips_(!policy.skip_nothing && !assignment.problem.rules.is_output_only()),
          always_runs_(samples_to_show(assignment, policy)) {
        const Problem& problem = assignment.problem;
        report_ = {.name = problem.name,
                   .title = problem.title,
                   .limits = problem.rules.limits,
                   .tests = transformed(problem.rules.tests, &TestCase::name),
                   .subtasks = selected_subtasks(assignment),
                   .rounding = problem.rules.rounding};
        memberships_ = memberships_of(report_.subtasks, problem.rules.tests.size());
        const bool runs_all_inputs = runs_unanswered(assignment, prepared, policy);
        for (const auto& [test, unanswered] : prepared.unanswered) always_runs_[test] = runs_all_inputs;
        for (std::size_t i = 0; i < assignment.entrants.size(); ++i) {
            report_.results.push_back(
                empty_result(assignment, assignment.entrants[i], *prepared.solutions[i]));
            for (std::size_t test = 0; test < prepared.tests.size(); ++test) {
                if (!prepared.tests[test] && !(runs_all_inputs && prepared.unanswered.contains(test)))
                    report_.results.back().tests[test].selected = false;
            }
            skipping_.emplace_back(report_.subtasks, memberships_,
                                   assignment.entrants[i].solution.expectation);
        }
    }

    struct Task {
        Judging* judging;
        std::size_t entrant;
        std::size_t test;
    };

    // For students' programs. Each task stands for a stretch of tests, which one fork server takes.
    void add_forked_tasks(std::vector<Task>& tasks) {
        if (policy_.shows_passes) return;
        for (std::size_t test = 0; test + 1 < report_.tests.size(); test += tests_per_server) {
            for (std::size_t entrant = 0; entrant < report_.results.size(); ++entrant) {
                if (!assignment_.entrants[entrant].student.empty() &&
                    judge::ForkedTests::suits(assignment_.problem.rules, *prepared_.solutions[entrant]))
                    tasks.push_back({this, entrant, test});
            }
        }
    }

    // Keeps only passes. All else is left to an ordinary start.
    void evaluate_forked(judge::Worker& worker, std::size_t entrant, std::size_t first) {
        judge::ForkedTests forked(worker, assignment_.problem.rules, *prepared_.solutions[entrant]);
        std::vector<TestResult>& results = report_.results[entrant].tests;
        const std::size_t end = std::min(first + tests_per_server, results.size());
        for (std::size_t test = first; test < end && forked.is_worthwhile(); ++test) {
            if (!results[test].selected || !prepared_.tests[test]) continue;
            if (auto pass = forked.pass_on(case_of(test))) {
                record(entrant, test, std::move(*pass));
            } else if (skips_) {
                return;
            }
        }
    }

    // Test by test, across solutions: a solution's failure is then usually known before its next test starts.
    void add_tasks(std::vector<Task>& tasks) {
        for (std::size_t test = 0; test < report_.tests.size(); ++test) {
            for (std::size_t entrant = 0; entrant < report_.results.size(); ++entrant) {
                const TestResult& result = report_.results[entrant].tests[test];
                if (result.selected && result.verdict == Verdict::SKIP &&
                    prepared_.solutions[entrant]->ready())
                    tasks.push_back({this, entrant, test});
            }
        }
    }

    void evaluate(judge::Worker& worker, std::size_t entrant, std::size_t test, Progress& progress) {
        if (const std::lock_guard lock(mutex_);
            skips_ && !always_runs_[test] && skipping_[entrant].is_needless(test))
            return;
        progress.working_on(prepared_.solutions[entrant]->name + " on " + report_.tests[test]);
        record(entrant, test, result_on(worker, entrant, test));
    }

    void score_all() {
        for (SolutionResult& result : report_.results) {
            std::map<std::size_t, TestResult> kept;
            for (std::size_t test = 0; test < result.tests.size(); ++test) {
                const bool ran =
                    result.tests[test].verdict != Verdict::SKIP || result.tests[test].lacks_answer;
                if (ran && always_runs_[test]) kept[test] = result.tests[test];
            }
            if (skips_) forget_needless(report_.subtasks, result);
            for (const auto& [test, outcome] : kept) result.tests[test] = outcome;
            for (std::size_t test = 0; test < result.tests.size(); ++test) {
                if (kept.contains(test) ||
                    (policy_.lists_every_test && result.tests[test].verdict != Verdict::SKIP))
                    result.listed_tests.push_back(test);
            }
            result.shows_passes = policy_.shows_passes;
            score(report_.subtasks, result, report_.rounding);
        }
    }

    // False if no solution that another run could explain has this verdict unexpectedly.
    bool explain_first(Verdict verdict, judge::Worker& worker, Progress& progress) {
        for (std::size_t entrant = 0; entrant < report_.results.size(); ++entrant) {
            SolutionResult& result = report_.results[entrant];
            const Program& program = assignment_.entrants[entrant].solution.program;
            const bool is_slow = verdict == Verdict::TLE;
            if (program.is_debug || (is_slow ? !policy_.shows_samples : !can_be_sanitized(worker, program)))
                continue;
            for (const Tally& subtask : result.subtasks) {
                if (subtask.as_expected || subtask.verdict != verdict || !subtask.deciding_test) continue;
                const std::size_t test = *subtask.deciding_test;
                progress.begin(is_slow ? "Finding where the time goes"
                                       : fmt::format("Checking the {} with sanitizers", name_of(verdict)),
                               0);
                progress.working_on(report_.tests[test] + ": " + first_line(result.tests[test].message));
                explain_failure(worker, assignment_.problem.rules, program, case_of(test).data(),
                                result.tests[test]);
                progress.end();
                return true;
            }
        }
        return false;
    }

    // For the failures that are likely to be shown: the dataset, and a limit that no program could keep.
    void look_closer(judge::Worker& worker) {
        const Problem& problem = assignment_.problem;
        std::size_t left = policy_.skip_nothing ? 20 : 3;
        for (std::size_t entrant = 0; entrant < report_.results.size(); ++entrant) {
            SolutionResult& result = report_.results[entrant];
            const Program& program = assignment_.entrants[entrant].solution.program;
            for (std::size_t test = 0; test < result.tests.size() && left > 0 && !result.total.as_expected;
                 ++test) {
                TestResult& failure = result.tests[test];
                if (!failure.evidence ||
                    contains(Verdicts{Verdict::AC, Verdict::SKIP, Verdict::JE}, failure.verdict))
                    continue;
                --left;
                const judge::StoredCase stored = case_of(test);
                if (contains(Verdicts{Verdict::TLE, Verdict::MLE, Verdict::RE}, failure.verdict))
                    judge::blame_runtime(worker, problem.rules, program, stored.data(), failure);
                Evidence evidence = *failure.evidence;
                evidence.dataset = find_failed_dataset(worker, problem.rules, *prepared_.solutions[entrant],
                                                       stored.data(), failure, specs_for(problem, program));
                failure.evidence = std::make_shared<Evidence>(std::move(evidence));
            }
        }
    }

    // On the first test that students may see, for each solution that crashes or hangs on one.
    void explain_visible_crashes(Pool& pool) {
        const Rules& rules = assignment_.problem.rules;
        pool.for_each(report_.results.size(), [&](judge::Worker& worker, std::size_t entrant) {
            std::vector<TestResult>& tests = report_.results[entrant].tests;
            for (std::size_t test = 0; test < tests.size(); ++test) {
                if ((tests[test].verdict != Verdict::RE && !judge::was_idle(tests[test], rules)) ||
                    rules.tests[test].is_hidden)
                    continue;
                return explain_failure(worker, rules, assignment_.entrants[entrant].solution.program,
                                       case_of(test).data(), tests[test]);
            }
        });
    }

    // By its text, which is the same on every machine and under every compiler.
    void identify_scorer(const Languages& languages) {
        const Checker* scorer = assignment_.problem.rules.scorer();
        if (scorer == nullptr) return;
        Key key("scorer");
        for (const sources::SourceFile& file : files_of(scorer->program, languages, sources::Author::setter))
            key.add(file.text);
        scorer_ = key.digest();
    }

    ProblemReport take_report() { return std::move(report_); }

private:
    static constexpr std::size_t tests_per_server = 100;

    void record(std::size_t entrant, std::size_t test, TestResult result) {
        result.input_size = case_of(test).input.data.size();
        if (scorer_)
            result.score_key =
                Key("score").add(*scorer_).add(case_of(test).input.digest).digest().hex().substr(0, 24);
        const std::lock_guard lock(mutex_);
        skipping_[entrant].record(test, result);
        report_.results[entrant].tests[test] = std::move(result);
    }

    TestResult result_on(judge::Worker& worker, std::size_t entrant, std::size_t test) const {
        const Executable& solution = *prepared_.solutions[entrant];
        const Rules& rules = assignment_.problem.rules;
        if (!prepared_.tests[test])
            return evaluate_without_answer(worker, rules, solution, case_of(test).data());
        if (assignment_.entrants[entrant].may_use_cache && !policy_.shows_passes)
            return evaluate_cached(worker, rules, solution, case_of(test));
        return judge::evaluate(worker, rules, solution, case_of(test).data(),
                               {.shows_pass = policy_.shows_passes, .shows_whole = policy_.shows_passes})
            .result;
    }

    judge::StoredCase case_of(std::size_t test) const {
        static const store::Content no_answer;
        if (!prepared_.tests[test])
            return {assignment_.problem.rules.tests[test], prepared_.unanswered.at(test).input, no_answer};
        return {assignment_.problem.rules.tests[test], prepared_.tests[test]->input.content,
                prepared_.tests[test]->answer.content};
    }

    const Assignment& assignment_;
    const Prepared& prepared_;
    const RunPolicy& policy_;
    bool skips_;
    std::vector<bool> always_runs_;  // for each test: even after a failure
    std::optional<Digest> scorer_;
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

    std::deque<Judging> problems;
    std::vector<Judging::Task> tasks;
    for (std::size_t i = 0; i < assignments.size(); ++i) {
        // With no answer at all there is nothing to pass, so that stays an error.
        const bool shows_unanswered = runs_unanswered(assignments[i], prepared[i], policy);
        if (shows_unanswered && prepared[i].can_be_judged()) {
            for (const Diagnostic& error : prepared[i].errors) report.notes.push_back(error.message);
        } else {
            append(report.errors, prepared[i].errors);
        }
        append(report.notes, prepared[i].notes);
        for (const std::string& note : assignments[i].problem.origin.notes)
            report.notes.push_back(assignments[i].problem.name + ": " + note);
        for (const Diagnostic& warning : assignments[i].problem.origin.warnings)
            report.notes.push_back(headline_of(warning));
        if (!prepared[i].can_be_judged() && !shows_unanswered) continue;
        problems.emplace_back(assignments[i], prepared[i], policy).add_forked_tasks(tasks);
        problems.back().identify_scorer(pool.worker().context.builder.languages());
    }

    if (!tasks.empty())
        pool.for_each(
            progress, "Judging quick tests", tasks.size(), [&](judge::Worker& worker, std::size_t index) {
                tasks[index].judging->evaluate_forked(worker, tasks[index].entrant, tasks[index].test);
            });
    tasks.clear();
    for (Judging& judging : problems) judging.add_tasks(tasks);
    if (!tasks.empty()) progress.begin("Judging", tasks.size());
    pool.for_each(tasks.size(), [&](judge::Worker& worker, std::size_t index) {
        tasks[index].judging->evaluate(worker, tasks[index].entrant, tasks[index].test, progress);
        progress.step_done();
    });
    progress.end();
    Verdicts to_explain =
        policy.explain_crash ? Verdicts{Verdict::RE, Verdict::WA, Verdict::TLE} : Verdicts{};
    for (Judging& judging : problems) {
        judging.score_all();
        if (policy.explain_crash && policy.shows_samples) judging.look_closer(pool.worker());
        if (policy.explains_visible_crashes) judging.explain_visible_crashes(pool);
        std::erase_if(to_explain, [&](Verdict verdict) {
            return judging.explain_first(verdict, pool.worker(), progress);
        });
        report.problems.push_back(judging.take_report());
    }
    if (std::ranges::any_of(assignments,
                            [](const Assignment& one) { return one.problem.build_overrides.is_debug; }))
        report.notes.emplace_back("--debug loosens the limits, so these verdicts are not those of a judge");
    append(report.notes, pool.worker().context.builder.notes());
    return report;
}

}  // namespace grader::workflow
