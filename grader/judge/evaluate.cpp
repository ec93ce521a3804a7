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
constexpr Bytes shown_whole = mib;
constexpr std::size_t kept_error_output = 2 * kib;

TestResult result_of(const Run& run, const Check& check, const Executable& solution) {
    const bool ran_well = run.verdict == Verdict::AC;
    TestResult result{.verdict = ran_well ? check.verdict : run.verdict,
                      .credit = ran_well ? check.credit : 0,
                      .time = run.outcome.cpu_time,
                      .wall_time = run.outcome.wall_time,
                      .memory = run.outcome.memory,
                      .message = ran_well ? check.message : run.message};
    if (result.verdict == Verdict::AC) result.objective = check.objective;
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
    evidence.input_size = test.input.size();
    if (is_shown) {
        evidence.expected = check.expected;
        evidence.found = check.found;
        evidence.accepted_by = check.accepted_by;
        evidence.input = test.input.read(0, options.shows_whole ? shown_whole : shown_input);
        evidence.dialogue = made.transcript;
    }
    if (result.verdict == Verdict::WA && !rules.is_checked_while_running() && made.output.size() <= mib)
        evidence.output_digest = digest_of(trim(made.output.text())).hex().substr(0, 16);
    if (result.verdict == Verdict::WA && check.found.line > 0)
        evidence.suggestion = suggest_checker(test.answer, made.output, solution);
    const auto is_all_in = [](const Excerpt& excerpt, const Data& text) {
        return std::ssize(join(excerpt.lines, "\n")) + 1 >= text.size();
    };
    const bool adds_both = options.shows_whole && result.verdict != Verdict::AC &&
                           !(is_all_in(check.expected, test.answer) && is_all_in(check.found, made.output));
    if (adds_both) evidence.answer = clip(test.answer.read(0, shown_whole + 4), shown_whole);
    if (is_shown && (check.found.line == 0 || adds_both)) {
        const Bytes room = options.shows_whole  ? shown_whole
                           : options.shows_pass ? shown_output_on_request
                                                : shown_output;
        evidence.output = clip(made.output.read(0, room + 4), static_cast<std::size_t>(room));
    }
    result.evidence = std::make_shared<Evidence>(std::move(evidence));
    return {result, made};
}

Evaluation retry_with_last_newline(Evaluation first, const Rules& rules, const Executable& solution,
                                   const Data& input,
                                   const std::function<Evaluation(const Data& completed)>& retry) {
    if (first.result.verdict == Verdict::AC || solution.answers || !lacks_last_newline(input)) return first;
    Evaluation second = retry(with_last_newline(input));
    const TestResult& before = first.result;
    const TestResult& after = second.result;
    if (after.verdict == Verdict::AC || before.verdict == Verdict::JE || after.verdict == Verdict::JE)
        return second;
    // In a dialogue, it may be the interactor that missed the newline.
    const bool is_better =
        after.credit != before.credit ? after.credit > before.credit : rules.is_checked_while_running();
    return std::move(is_better ? second : first);
}

Evaluation evaluate(Worker& worker, const Rules& rules, const Executable& solution, const Case& test,
                    const EvaluationOptions& options) {
    const auto on = [&](const Data& input) {
        return evaluate_once(worker, rules, solution, {test.settings, input, test.answer}, options);
    };
    return retry_with_last_newline(on(test.input), rules, solution, test.input, on);
}

TestResult evaluate_without_answer(Worker& worker, const Rules& rules, const Executable& solution,
                                   const Case& test) {
    const EvaluationOptions unchecked{.check = [](const Data&) { return Check{}; }, .shows_pass = true};
    TestResult result = evaluate(worker, rules, solution, test, unchecked).result;
    if (result.verdict != Verdict::AC) return result;
    result.verdict = Verdict::SKIP;
    result.credit = 0;
    result.message = "there is no answer to compare with";
    result.selected = false;
    result.lacks_answer = true;
    return result;
}

}  // namespace grader::judge
