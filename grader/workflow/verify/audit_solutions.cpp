// Checks of the solutions, the checker and the time limit.
#include <fmt/format.h>

#include <cmath>

#include "base/printable.hpp"
#include "judge/check.hpp"
#include "judge/diagnose.hpp"
#include "workflow/verify/audit.hpp"

namespace grader::workflow {
namespace {

using judge::Worker;
using Level = Audit::Level;

// Another machine may well be this much slower or faster.
constexpr double safe_margin = 1.5;
constexpr int slow_limit_factor = 2;

// A solution's worst time on a subtask, as a share of its own time limit.
struct Pace {
    double share = 0;
    std::string description;
    std::string file;
};

Pace pace_of(const ProblemReport& judged, const SolutionResult& result, std::size_t subtask,
             Microseconds own_limit) {
    const Microseconds time = result.subtasks[subtask].time;
    const bool was_stopped = time > result.time_limit;
    const double share =
        static_cast<double>(was_stopped ? result.time_limit : time) / static_cast<double>(own_limit);
    return {share,
            fmt::format("{} on subtask {}, {}{} of its {} limit", result.name, judged.subtasks[subtask].name,
                        was_stopped ? "over " : "", format_time(was_stopped ? result.time_limit : time),
                        format_time(own_limit)),
            result.file};
}

std::optional<Pace> slowest_accepted(const ProblemReport& judged) {
    std::optional<Pace> slowest;
    for (const SolutionResult& result : judged.results) {
        for (std::size_t i = 0; i < result.subtasks.size(); ++i) {
            const bool must_pass = result.expectation.accepted_everywhere() ||
                                   (!result.expectation.subtasks.empty() &&
                                    result.expectation.subtasks[i] == Verdicts{Verdict::AC});
            const Pace pace = pace_of(judged, result, i, result.time_limit);
            if (must_pass && result.subtasks[i].verdict == Verdict::AC &&
                (!slowest || pace.share > slowest->share))
                slowest = pace;
        }
    }
    return slowest;
}

// A run is stopped at the limit, so how slow it really is takes another run under a longer one.
std::optional<Pace> fastest_too_slow(Audit& audit, const ProblemReport& judged) {
    std::vector<Assignment> relaxed{audit.assignment};
    std::vector<Prepared> prepared{audit.prepared};
    relaxed[0].problem.rules.limits.time *= slow_limit_factor;
    const auto is_too_slow = [](const Tally& subtask) {
        return subtask.verdict == Verdict::TLE && subtask.as_expected;
    };
    for (std::size_t i = 0; i < judged.results.size(); ++i) {
        const std::vector<Tally>& subtasks = judged.results[i].subtasks;
        relaxed[0].entrants[i].in_shard = std::any_of(subtasks.begin(), subtasks.end(), is_too_slow);
    }
    const Report again = judge_all(audit.pool, relaxed, prepared, {}, audit.progress);
    std::optional<Pace> fastest;
    for (std::size_t i = 0; i < judged.results.size(); ++i) {
        const SolutionResult& result = again.problems[0].results[i];
        for (std::size_t subtask = 0; subtask < result.subtasks.size(); ++subtask) {
            // One that then fails in another way would not have passed, whatever the limit.
            const Verdict verdict = result.subtasks[subtask].verdict;
            const bool would_pass_or_is_slow =
                verdict == Verdict::AC || result.subtasks[subtask].time > result.time_limit;
            if (!is_too_slow(judged.results[i].subtasks[subtask]) || !would_pass_or_is_slow) continue;
            const Pace pace = pace_of(judged, result, subtask, judged.results[i].time_limit);
            if (!fastest || pace.share < fastest->share) fastest = pace;
        }
    }
    return fastest;
}

Microseconds rounded_up(double time) {
    const double step = time < second ? 100 * millisecond : 500 * millisecond;
    return static_cast<Microseconds>(std::max(std::ceil(time / step), 1.0) * step);
}

}  // namespace

void check_expectations(Audit& audit, const ProblemReport& judged) {
    for (const SolutionResult& result : judged.results) {
        if (!result.not_judged.empty()) {
            audit.findings.push_back({Level::warning,
                                      "skipped-solution",
                                      {{result.file}, result.name + " was not judged", result.not_judged},
                                      "Install its language, or its expectation goes unchecked."});
        }
        if (result.total.as_expected) continue;
        Strings details;
        for (std::size_t i = 0; i < result.subtasks.size() && result.compile_error.empty(); ++i) {
            const Tally& subtask = result.subtasks[i];
            if (subtask.as_expected) continue;
            const auto test = subtask.test_to_explain();
            details.push_back(
                judged.subtasks[i].name + ": " +
                name_of(test ? result.tests[*test].verdict : subtask.verdict) +
                (test ? " on test " + judged.tests[*test] + ": " + result.tests[*test].message : ""));
        }
        audit.findings.push_back(
            {Level::error,
             "missed-expectation",
             {{result.file},
              fmt::format("{} is {}, but is expected to be {}", result.name, name_of(result.total.verdict),
                          describe_expectation(judged.subtasks, result.expectation)),
              result.compile_error + join(details, "\n")},
             result.total.verdict == Verdict::AC
                 ? "Add a test that catches it (grader stress finds wrong answers, and with --slowest heavy "
                   "inputs), or change its expectation."
                 : "Mend the solution or the test, or change its expectation."});
    }
}

void check_sanitizers(Audit& audit) {
    Indexes accepted;
    for (std::size_t i = 0; i < audit.assignment.entrants.size(); ++i) {
        if (audit.assignment.entrants[i].solution.expectation.accepted_everywhere() &&
            audit.prepared.solutions[i]->ready())
            accepted.push_back(i);
    }
    audit.for_each(
        "Checking with sanitizers", accepted,
        [&](Worker& worker, std::size_t index, Audit::Findings& findings) {
            const Program& program = audit.assignment.entrants[index].solution.program;
            if (judge::can_be_sanitized(worker, program) &&
                judge::build_sanitized(worker, program) == nullptr) {
                findings.push_back(
                    {Level::note,
                     "no-sanitizers",
                     {{display_path(program.file)}, program.name + " could not be built with sanitizers"},
                     "Install the compiler's sanitizer libraries."});
            }
            for (const std::size_t test : audit.tests) {
                const auto diagnosis = diagnose(
                    worker, audit.problem.rules, program,
                    {audit.problem.rules.tests[test], audit.input(test).data, audit.answer(test).data});
                if (!diagnosis) continue;
                findings.push_back(
                    {Level::error,
                     "sanitizer",
                     {diagnosis->place.file.empty() ? Place{display_path(program.file)} : diagnosis->place,
                      fmt::format("{} fails under sanitizers on test {}: {}", program.name,
                                  audit.problem.rules.tests[test].name, diagnosis->cause),
                      diagnosis->source_line},
                     "It passes by luck, and may not elsewhere. Mend it."});
                return;
            }
        });
}

void check_checker(Audit& audit) {
    const Problem& problem = audit.problem;
    if (problem.rules.is_checked_while_running() || audit.tests.empty()) return;
    const Place place = problem.rules.checkers.empty()
                            ? problem.origin.defined_at
                            : Place{display_path(problem.rules.checkers.front().program.file)};
    const auto has_blank_answer = [&](std::size_t test) { return is_blank(audit.answer(test).data); };
    if (problem.rules.checkers.empty() &&
        std::all_of(audit.tests.begin(), audit.tests.end(), has_blank_answer)) {
        audit.findings.push_back(
            {Level::error,
             "lenient-checker",
             {place, "the checker accepts empty output on every test, since every answer is empty"},
             "Mend the answers or the reference."});
    }
    const std::size_t before = audit.findings.size();
    audit.for_each(
        "Checking the checker", problem.rules.checkers.empty() ? Indexes{} : audit.tests,
        [&](Worker& worker, std::size_t index, Audit::Findings& findings) {
            const judge::Case test{problem.rules.tests[index], audit.input(index).data,
                                   audit.answer(index).data};
            const auto try_output = [&](const std::string& what, const Data& output, bool is_right) {
                const judge::Check check = check_output(worker, problem.rules, test, output);
                const bool accepted = check.verdict == Verdict::AC || check.verdict == Verdict::PC;
                if (check.verdict != Verdict::JE && accepted == is_right) return;
                const std::string action = check.verdict == Verdict::JE ? "fails on"
                                           : accepted                   ? "accepts"
                                                                        : "rejects";
                findings.push_back(
                    {Level::error,
                     is_right ? "strict-checker" : "lenient-checker",
                     {place, fmt::format("the checker {} {} (test {})", action, what, test.settings.name),
                      check.message},
                     is_right ? "Mend the checker or the answer."
                              : "Make it read the whole output, and reject whatever it cannot read."});
            };
            if (problem.authoring.answers_are_outputs) try_output("the answer itself", test.answer, true);
            if (!has_blank_answer(index)) try_output("empty output", {}, false);
            try_output("garbled output", Data::of("#garbled 9x9 \xff\n"), false);
        });
    audit.keep_first_of_each(before,
                             [](const Finding& finding) { return split(finding.what.message, '(').front(); });
}

void check_margins(Audit& audit, const ProblemReport& judged) {
    const auto slowest = slowest_accepted(judged);
    if (!slowest) return;
    const auto fastest = fastest_too_slow(audit, judged);
    const auto limit = static_cast<double>(judged.limits.time);
    double share = 2.5 * slowest->share;
    if (fastest && share > fastest->share / safe_margin) share = std::sqrt(slowest->share * fastest->share);
    const std::string suggestion = "The suggested limit is " + format_time(rounded_up(share * limit)) + ".";

    if (slowest->share * safe_margin > 1) {
        audit.findings.push_back(
            {Level::warning,
             "tight-limit",
             {{slowest->file}, "an accepted solution is close to the time limit: " + slowest->description},
             suggestion});
    }
    if (fastest && fastest->share < safe_margin) {
        audit.findings.push_back(
            {Level::warning,
             "loose-limit",
             {{fastest->file},
              "a solution that should be too slow is close to the time limit: " + fastest->description},
             "Add heavier tests, or lower the limit. " + suggestion});
    }
    audit.findings.push_back(
        {Level::note,
         "time-margins",
         {audit.problem.origin.defined_at,
          "the margins of the time limit of " + format_time(judged.limits.time),
          "slowest AC: " + slowest->description + " (only runs that should be AC count)" +
              (fastest ? "\nfastest expected TLE: " + fastest->description : "")},
         suggestion});
}

}  // namespace grader::workflow
