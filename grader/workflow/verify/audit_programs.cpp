// Runs the tests that the setter wrote for the validators and the checker.
#include <fmt/format.h>

#include "base/encoding.hpp"
#include "judge/check.hpp"
#include "judge/validator.hpp"
#include "spec/validate.hpp"
#include "workflow/verify/audit.hpp"

namespace grader::workflow {
namespace {

// The file is given just as it is, since white space may be what is wrong with it.
void expect_invalid(Worker& worker, const Problem& problem, const TestCase& test, Findings& findings) {
    const Data input = Data::from_file(test.input);
    for (const judge::Validator& validator : judge::validators_of_new_inputs(problem)) {
        const auto* call = std::get_if<Invocation>(&validator.by);
        if (call == nullptr) {
            if (spec::validate(std::get<spec::Spec>(validator.by), input).violation) return;
            continue;
        }
        if (!worker.build(call->program, sources::Author::setter).ready()) return;  // which has been reported
        const judge::ToolResult result =
            run_validator(worker, problem, test,
                          validator.stated != nullptr ? *validator.stated : Validation{*call}, input);
        if (result.rejected) return;
        if (result.failed())
            return findings.error(
                "lenient-validator",
                {validator.place,
                 fmt::format("the validator {} on the invalid input {}", result.failure, test.name),
                 result.error_output},
                "Make it reject whatever it cannot read.");
    }
    findings.error("lenient-validator",
                   {{display_path(test.input)}, "nothing rejects the invalid input " + test.name},
                   "Add the rule that it breaks to the spec or to a validator.");
}

Data cleaned(const Path& file) {
    return Data::of(clean_text(read_file(file)).value_or(""));
}

void expect_verdict(Worker& worker, const Audit& audit, const ProgramTest& own, Findings& findings) {
    const Place place{display_path(own.output)};
    const Rules& rules = audit.problem.rules;
    if (rules.is_checked_while_running() || (own.borrowed && !audit.prepared.tests[*own.borrowed])) {
        return findings.warn("passed-over", {place, "the output " + own.test.name + " could not be checked"},
                             "It needs a valid test, and a checker that runs after the solution.");
    }
    const judge::Check check =
        check_output(worker, rules,
                     own.borrowed ? audit.case_of(*own.borrowed)
                                  : judge::Case{own.test, cleaned(own.test.input), cleaned(own.test.answer)},
                     Data::from_file(own.output));
    const bool is_valid = own.kind == ProgramTest::Kind::valid_output;
    if (check.verdict != Verdict::JE && check.accepts() == is_valid) return;
    findings.error(is_valid ? "strict-checker" : "lenient-checker",
                   {place,
                    fmt::format("the checker {} the {} output {}",
                                check.verdict == Verdict::JE ? "fails on"
                                : is_valid                   ? "rejects"
                                                             : "accepts",
                                is_valid ? "valid" : "invalid", own.test.name),
                    check.message},
                   "Mend the checker, or this test of it.");
}

}  // namespace

void run_program_tests(Audit& audit) {
    const std::vector<ProgramTest>& all = audit.problem.authoring.program_tests;
    const auto run_one = [&](Worker& worker, std::size_t index, Findings& findings) {
        if (all[index].kind == ProgramTest::Kind::invalid_input)
            return expect_invalid(worker, audit.problem, all[index].test, findings);
        expect_verdict(worker, audit, all[index], findings);
    };
    audit.for_each("Testing the validators and the checker", all_indexes(all.size()), run_one);
}

}  // namespace grader::workflow
