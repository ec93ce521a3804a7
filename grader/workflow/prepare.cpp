#include "workflow/prepare.hpp"

#include <fmt/format.h>

#include <cmath>
#include <deque>
#include <set>

#include "judge/validator.hpp"
#include "scoring/skipping.hpp"
#include "workflow/answers.hpp"
#include "workflow/refusal.hpp"

namespace grader::workflow {
namespace {

using judge::Worker;
using sources::Author;

struct Step {
    std::size_t assignment;
    std::string label;
    std::function<void(Worker&, Step&)> perform;
    Diagnostics errors;
    Diagnostics invalid_inputs;
    std::optional<Unanswered> unanswered;
    std::size_t test = 0;
};

bool validate(Worker& worker, const Problem& problem, const TestCase& test, const Indexes& subtasks,
              const store::Content& input, Step& step) {
    Diagnostics& errors = step.errors;
    const auto accepts = [&](const judge::Validator& validator, const std::string& scope) {
        const auto* call = std::get_if<Invocation>(&validator.by);
        if (call != nullptr &&
            build_required(worker, call->program, Author::setter, "validator", errors) == nullptr)
            return false;
        const judge::ToolResult result = validate_cached(worker, problem, test, validator, input);
        if (result.rejected) {
            errors.push_back(
                {judge::place_of(test),
                 fmt::format("test {} is not valid{}, says {}", test.name, scope, validator.name),
                 result.error_output});
            step.invalid_inputs.push_back(errors.back());
        } else if (result.failed()) {
            errors.push_back({validator.place,
                              fmt::format("the validator {} on test {}", result.failure, test.name),
                              result.error_output});
        }
        return !result.failed();
    };
    for (const judge::Validator& validator : judge::validators_of(problem)) {
        if (!accepts(validator, "")) return false;
    }
    bool valid = true;
    for (const std::size_t index : subtasks) {
        const Subtask& subtask = problem.rules.subtasks[index];
        for (const judge::Validator& validator : judge::validators_of(problem, subtask))
            valid = accepts(validator, " for subtask " + subtask.name) && valid;
    }
    return valid;
}

std::optional<PreparedTest> prepare_test(Worker& worker, const Problem& problem, const TestCase& test,
                                         const Indexes& subtasks, Step& step) {
    Diagnostics& errors = step.errors;
    const auto input = make_input(worker, problem, test, errors);
    if (!input || !validate(worker, problem, test, subtasks, input->content, step)) return std::nullopt;
    const auto answer = make_answer(worker, problem, test, input->content, errors);
    if (!answer && test.answer.empty() && !problem.rules.reference)
        step.unanswered = {input->content, errors.back()};
    if (!answer) return std::nullopt;
    return PreparedTest{*input, *answer};
}

// Nothing if the entrant is to be built.
std::optional<build::Executable> stand_in_for(const Entrant& entrant, const Problem& problem,
                                              const Languages& languages, Strings& notes) {
    using Status = build::Executable::Status;
    const Program& program = entrant.solution.program;
    if (!entrant.in_shard || !entrant.absent.empty())
        return build::Executable{Status::no_toolchain, entrant.absent};
    if (program.language == answers_language) return gather_answers(problem.rules, program, notes);
    const auto reason = why_refused(problem, program, languages);
    return reason ? std::optional(build::Executable{Status::compile_error, *reason}) : std::nullopt;
}

// Tests ask for the builds that they need. Starting those first keeps workers from queueing on one.
void add_build_steps(std::size_t index, const Assignment& assignment, build::Builder& builder,
                     Prepared& prepared, std::deque<Step>& steps) {
    const Languages& languages = builder.languages();
    const Problem& problem = assignment.problem;
    std::set<Path> seen;
    const auto add = [&](const Program& program, Author author, const char* role) {
        if (!seen.insert(program.file).second) return;
        steps.push_back(
            {index, "compiling " + program.name, [&program, author, role](Worker& worker, Step& step) {
                 build_required(worker, program, author, role, step.errors);
             }});
    };
    for (const Program& validator : problem.authoring.validators) add(validator, Author::setter, "validator");
    for (const auto& [program, role] : problem.rules.judging_programs()) add(program, Author::setter, role);
    for (std::size_t i = 0; i < problem.rules.tests.size(); ++i) {
        const TestCase& test = problem.rules.tests[i];
        if (!assignment.selected_tests[i]) continue;
        if (test.generator) add(test.generator->program, Author::setter, "generator");
        if (test.answer.empty() && problem.rules.reference && problem.rules.needs_answers())
            add(*problem.rules.reference, Author::contestant, "reference");
    }
    prepared.solutions.resize(assignment.entrants.size());
    for (std::size_t i = 0; i < assignment.entrants.size(); ++i) {
        if (auto stand_in = stand_in_for(assignment.entrants[i], problem, languages, prepared.notes)) {
            const Language* language =
                language_named(languages, assignment.entrants[i].solution.program.language);
            if (language != nullptr) stand_in->take_allowances(*language);
            prepared.solutions[i] =
                prepared.stand_ins.emplace_back(std::make_shared<build::Executable>(*stand_in)).get();
            continue;
        }
        const Program& program = assignment.entrants[i].solution.program;
        builder.expect(program);
        steps.push_back({index, "compiling " + program.name,
                         [&program, &slot = prepared.solutions[i]](Worker& worker, Step& /*step*/) {
                             slot = &worker.build(program, Author::contestant);
                         }});
    }
}

void add_test_steps(std::size_t index, const Assignment& assignment, Prepared& prepared,
                    std::deque<Step>& steps) {
    const Problem& problem = assignment.problem;
    if (problem.rules.tests.empty())
        prepared.errors.push_back(
            {problem.origin.defined_at, "the problem " + problem.name + " has no tests"});
    prepared.tests.resize(problem.rules.tests.size());
    const std::vector<Indexes> memberships =
        memberships_of(problem.rules.subtasks, problem.rules.tests.size());
    for (std::size_t i = 0; i < problem.rules.tests.size(); ++i) {
        if (!assignment.selected_tests[i]) continue;
        steps.push_back({index, problem.name + " " + problem.rules.tests[i].name,
                         [&problem, &prepared, i, subtasks = memberships[i]](Worker& worker, Step& step) {
                             step.test = i;
                             prepared.tests[i] =
                                 prepare_test(worker, problem, problem.rules.tests[i], subtasks, step);
                         }});
    }
}

// Every test that needs a broken program complains of it, and a missing toolchain or library makes many
// programs or tests fail in the same words. Each cause is told once.
void collect_errors(const std::deque<Step>& steps, std::vector<Prepared>& prepared) {
    struct Cause {
        std::size_t first_error = 0;
        std::size_t repeats = 0;
    };
    std::set<std::tuple<std::size_t, std::string, std::string>> reported;
    std::map<std::pair<std::size_t, std::string>, Cause> causes;
    for (const Step& step : steps) {
        Prepared& own = prepared[step.assignment];
        append(own.invalid_inputs, step.invalid_inputs);
        if (step.unanswered) own.unanswered.emplace(step.test, *step.unanswered);
        for (const Diagnostic& error : step.errors) {
            if (!reported.emplace(step.assignment, error.place.file, error.message).second) continue;
            if (!error.detail.empty() && step.invalid_inputs.empty() && !step.unanswered) {
                const auto [cause, is_new] =
                    causes.try_emplace({step.assignment, error.detail}, Cause{own.errors.size()});
                cause->second.repeats += is_new ? 0 : 1;
                if (!is_new) continue;
            }
            own.errors.push_back(error);
        }
    }
    for (const auto& [key, cause] : causes) {
        if (cause.repeats > 0)
            prepared[key.first].errors[cause.first_error].message +=
                fmt::format(" ({} more like this)", cause.repeats);
    }
}

// If every answer is the silence of the reference, any silent program would pass.
void check_for_evidence(const Problem& problem, Prepared& prepared) {
    const Rules& rules = problem.rules;
    if (!rules.reference || !rules.judging_programs().empty() || rules.tests.empty()) return;
    for (std::size_t i = 0; i < rules.tests.size(); ++i) {
        const auto& test = prepared.tests[i];
        if (!test || !rules.tests[i].answer.empty() || !is_blank(test->answer.content.data)) return;
    }
    prepared.errors.push_back(
        {{display_path(rules.reference->file)},
         "the reference printed nothing on every test, so there is nothing to compare with",
         "It must read standard input and print to standard output."});
}

// An absolute tolerance may rightly be large, but not larger than all that it is meant to tell apart.
void check_absolute_tolerance(const Problem& problem, Prepared& prepared) {
    const Rules& rules = problem.rules;
    std::optional<long double> too_wide;
    for (std::size_t i = 0; i < rules.tests.size() && rules.checkers.empty(); ++i) {
        const auto& test = prepared.tests[i];
        const long double tolerance = rules.comparison_for(rules.tests[i]).absolute_tolerance.value_or(0);
        if (!test || tolerance <= 1) continue;
        for (const std::string& word : split_words(test->answer.content.data.read(0, mib))) {
            const auto number = parse_decimal(word);
            if (number && std::fabs(*number) > tolerance) return;
            if (number) too_wide = tolerance;
        }
    }
    if (too_wide)
        prepared.errors.push_back(
            {problem.origin.defined_at,
             fmt::format("an absolute tolerance of {:g} accepts 0 for every number in the answers",
                         *too_wide),
             "A tolerance is usually below 1, such as 1e-6."});
}

}  // namespace

void complete_last_lines(Rules& rules) {
    if (!rules.compares_bytes({})) rules.adds_last_newline = true;
}

std::vector<Prepared> prepare(Pool& pool, const std::vector<Assignment>& assignments, Progress& progress) {
    std::vector<Prepared> prepared(assignments.size());
    std::deque<Step> steps;
    for (std::size_t i = 0; i < assignments.size(); ++i)
        add_build_steps(i, assignments[i], pool.worker().context.builder, prepared[i], steps);
    for (std::size_t i = 0; i < assignments.size(); ++i)
        add_test_steps(i, assignments[i], prepared[i], steps);

    progress.begin("Preparing", steps.size());
    pool.for_each(steps.size(), [&](Worker& worker, std::size_t index) {
        progress.working_on(steps[index].label);
        steps[index].perform(worker, steps[index]);
        progress.step_done();
    });
    progress.end();

    collect_errors(steps, prepared);
    for (std::size_t i = 0; i < assignments.size(); ++i) {
        check_for_evidence(assignments[i].problem, prepared[i]);
        check_absolute_tolerance(assignments[i].problem, prepared[i]);
    }
    return prepared;
}

}  // namespace grader::workflow
