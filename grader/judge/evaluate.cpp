#include "judge/evaluate.hpp"

#include "judge/tasks/tasks.hpp"

namespace grader::judge {
namespace {

constexpr Bytes shown_input = 400;
constexpr std::size_t kept_error_output = 2 * kib;

TestResult result_of(const SolutionRun& made, const Check& check, const Executable& solution,
                     const Data& input) {
    const Run& run = made.run;
    const sandbox::Outcome& outcome = run.outcome;
    const bool ran_well = run.verdict == Verdict::AC;
    TestResult result{.verdict = ran_well ? check.verdict : run.verdict,
                      .credit = ran_well ? check.credit : 0,
                      .time = outcome.cpu_time,
                      .wall_time = outcome.wall_time,
                      .memory = outcome.memory,
                      .message = ran_well ? check.message : run.message};
    const bool passed = result.verdict == Verdict::AC;
    if (passed && outcome.error_output.empty()) return result;

    std::string errors = solution.with_source_names(outcome.error_output);
    if (errors.size() > kept_error_output) {
        errors.replace(kept_error_output / 2, errors.size() - kept_error_output, "\n[...]\n");
        errors.shrink_to_fit();
    }
    result.evidence = std::make_shared<Evidence>(Evidence{.expected = check.expected,
                                                          .found = check.found,
                                                          .input = passed ? "" : input.read(0, shown_input),
                                                          .input_size = input.size(),
                                                          .error_output = std::move(errors),
                                                          .dialogue = made.transcript});
    return result;
}

}  // namespace

Evaluation evaluate(Worker& worker, const Rules& rules, const Executable& solution, const Case& test,
                    const EvaluationOptions& options) {
    const Limits limits = options.limits.value_or(limits_for(rules, solution, test.answer.size()));
    const SolutionRun made = options.earlier_run
                                 ? *options.earlier_run
                                 : run_task(worker, {rules, solution, test, limits, options.repeats});
    Check check = made.check;
    if (made.passed() && !rules.is_checked_while_running())
        check = options.check ? options.check(made.output) : check_output(worker, rules, test, made.output);
    return {result_of(made, check, solution, test.input), made};
}

}  // namespace grader::judge
