#include "judge/check.hpp"

#include "builtin/explain.hpp"
#include "judge/checker_protocol.hpp"
#include "judge/mistakes.hpp"

namespace grader::judge {
namespace {

// However many answers are right, there either is one or is none.
bool denies(const Data& one, const Data& other) {
    const Strings words = split_words(lowercase(one.read(0, 64)));
    const Strings others = split_words(lowercase(other.read(0, 64)));
    if (words.size() != 1 || others.empty()) return words.empty() != others.empty();
    return words[0] == "-1" ? others.size() > 1 : contains(Strings{"no", "impossible"}, words[0]);
}

}  // namespace

Check cannot_be_built(const std::string& role, const Executable& built) {
    return {Verdict::JE, 0, "the " + role + " " + built.name + " cannot be built: " + built.error};
}

Check check_pass(Worker& worker, const Rules& rules, const Case& test, const Data& output) {
    std::optional<Check> worst;
    for (const Checker& checker : rules.checkers) {
        // A checker from the command line stands in for the one that the test names.
        const std::string& only = test.settings.only_checker;
        if (rules.checkers.size() > 1 && !only.empty() && only != checker.program.name) continue;
        const Executable& built = worker.build(checker.program, Author::setter);
        if (!built.ready()) return cannot_be_built("checker", built);
        const Call call =
            prepare_checker(worker.checker_runner.scratch(), rules, checker, built, test, output);
        Execution execution = worker.checker_runner.run(call.command, call.input);
        execution.outcome.error_output =
            with_import_advice(built.with_source_names(execution.outcome.error_output));
        Check check = read_judgement(
            worker.checker_runner.scratch(),
            {checker, checker.protocol == Protocol::scorer ? "scorer" : "checker", test.settings, output},
            call.command.limits, execution);
        if (check.verdict == Verdict::WA || check.verdict == Verdict::JE) return check;
        if (!worst || check.outweighs(*worst)) worst = std::move(check);
    }
    return worst.value_or(Check{Verdict::JE, 0, "there is no checker " + test.settings.only_checker});
}

Check check_output(Worker& worker, const Rules& rules, const Case& test, const Data& output) {
    if (!rules.checkers.empty()) {
        worker.checker_runner.clear_scratch();
        return check_pass(worker, rules, test, output);
    }
    Comparison rule = rules.comparison_for(test.settings);
    const builtin::Check compared = builtin::check(test.answer, output, rule);
    if (compared.accepted) return {};
    if (rules.has_several_answers && !denies(test.answer, output) && !denies(output, test.answer)) {
        return {
            .verdict = Verdict::JE,
            .credit = 0,
            .message = first_line(compared.message) +
                       "\nSeveral answers are right, so this one may be too. --checker FILE would judge it.",
            .is_undecided = true};
    }
    if (rules.tolerance_is_unknown && !rule.absolute_tolerance && !rule.relative_tolerance) {
        constexpr long double widest_usual_tolerance = 1e-2L;
        rule.absolute_tolerance = rule.relative_tolerance = widest_usual_tolerance;
        rule.exact_integers = true;
        if (!builtin::compare(test.answer, output, rule))
            return {Verdict::JE, 0,
                    first_line(compared.message) +
                        "\nWithout problem.yaml, no one can tell whether that is near enough. Give --checker "
                        "float:TOLERANCE, or --checker tokens."};
    }
    return {Verdict::WA, 0, compared.message, compared.expected, compared.found, compared.accepted_by};
}

}  // namespace grader::judge
