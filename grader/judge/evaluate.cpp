#include "judge/evaluate.hpp"

#include "base/encoding.hpp"
#include "base/printable.hpp"
#include "judge/diagnose.hpp"
#include "judge/mistakes.hpp"
#include "judge/tasks/tasks.hpp"

namespace grader::judge {
namespace {

constexpr Bytes shown_input = 400;
constexpr Bytes shown_output = kib;
constexpr Bytes shown_output_on_request = 8 * kib;
constexpr std::size_t kept_error_output = 2 * kib;

TestResult result_of(const Run& run, const Check& check, const Executable& solution) {
    const bool ran_well = run.verdict == Verdict::AC;
    TestResult result{.verdict = ran_well ? check.verdict : run.verdict,
                      .credit = ran_well ? check.credit : 0,
                      .time = run.outcome.cpu_time,
                      .wall_time = run.outcome.wall_time,
                      .memory = run.outcome.memory,
                      .message = ran_well ? check.message : run.message};
    if (!ran_well || check.verdict == Verdict::WA)
        result.message = with_familiar_mistakes(result.message, run, solution);
    return result;
}

Evidence evidence_of_errors(const Run& run, const Executable& solution) {
    Evidence evidence{.error_output = solution.with_source_names(run.outcome.error_output)};
    std::string& errors = evidence.error_output;
    if (solution.is_debug) {
        if (run.verdict != Verdict::AC)
            evidence.diagnosis = read_diagnosis(run.outcome.error_output, solution);
    } else if (errors.size() > kept_error_output) {
        errors.replace(kept_error_output / 2, errors.size() - kept_error_output, "\n[...]\n");
        errors.shrink_to_fit();
    }
    return evidence;
}

// The job once more, only to see its dialogue.
std::string record_dialogue(Worker& worker, Job job, const SolutionRun& timed) {
    job.repeats = Repeats::none;
    job.is_recorded = true;
    const SolutionRun recorded = run_task(worker, job);
    return (recorded.transcript.empty() ? "(nothing was said)" : recorded.transcript) +
           (recorded.passed() == timed.passed() ? "" : "\n[recorded in a second run, which ended otherwise]");
}

}  // namespace

Evaluation evaluate_once(Worker& worker, const Rules& rules, const Executable& solution, const Case& test,
                         const EvaluationOptions& options) {
    const Job job{
        rules, solution, test,
        options.limits.value_or(limits_for(rules, solution, test.answer.size(), test.settings.limits)),
        options.repeats};
    SolutionRun made = options.earlier_run ? *options.earlier_run : run_task(worker, job);
    Check check = made.check;
    if (made.passed() && !rules.is_checked_while_running())
        check = options.check ? options.check(made.output) : check_output(worker, rules, test, made.output);
    if (!options.earlier_run && made.run.can_be_recorded &&
        (options.shows_pass || (!made.passed() && options.repeats != Repeats::none)))
        made.transcript = record_dialogue(worker, job, made);

    TestResult result = result_of(made.run, check, solution);
    const bool is_shown = result.verdict != Verdict::AC || options.shows_pass;
    if (!is_shown && made.run.outcome.error_output.empty()) return {result, made};
    Evidence evidence = evidence_of_errors(made.run, solution);
    if (evidence.diagnosis && result.verdict == Verdict::RE)
        result.message =
            replace_all(result.message, "exited with status 1", "was stopped by a check of --debug");
    evidence.input_size = test.input.size();
    if (is_shown) {
        evidence.expected = check.expected;
        evidence.found = check.found;
        evidence.input = test.input.read(0, shown_input);
        evidence.dialogue = made.transcript;
    }
    if (is_shown && check.found.line == 0) {
        const Bytes room = options.shows_pass ? shown_output_on_request : shown_output;
        evidence.output = clip(made.output.read(0, room + 4), static_cast<std::size_t>(room));
    }
    result.evidence = std::make_shared<Evidence>(std::move(evidence));
    return {result, made};
}

bool deserves_second_run(const TestResult& first, const Executable& solution, const Data& input) {
    return first.verdict != Verdict::AC && !solution.answers && lacks_last_newline(input);
}

bool second_run_counts(const TestResult& first, const TestResult& second, const Rules& rules) {
    if (second.verdict == Verdict::AC || first.verdict == Verdict::JE || second.verdict == Verdict::JE)
        return true;
    // In a dialogue, it may be the interactor that missed the newline.
    return second.credit != first.credit ? second.credit > first.credit : rules.is_checked_while_running();
}

Evaluation evaluate(Worker& worker, const Rules& rules, const Executable& solution, const Case& test,
                    const EvaluationOptions& options) {
    Evaluation first = evaluate_once(worker, rules, solution, test, options);
    if (!deserves_second_run(first.result, solution, test.input)) return first;
    Evaluation second = evaluate_once(worker, rules, solution,
                                      {test.settings, with_last_newline(test.input), test.answer}, options);
    return std::move(second_run_counts(first.result, second.result, rules) ? second : first);
}

}  // namespace grader::judge
