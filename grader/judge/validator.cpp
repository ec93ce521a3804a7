#include "judge/validator.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "judge/keys.hpp"
#include "spec/validate.hpp"

namespace grader::judge {
namespace {

ToolResult validate_by_spec(const spec::Spec& spec, const Data& input) {
    const auto [violation, bounds] = spec::validate(spec, input);
    if (violation) {
        return {.failure = "rejected the input",
                .error_output = fmt::format("line {}, column {}: {}", violation->line, violation->column,
                                            violation->rule),
                .rejected = true};
    }
    std::string lines;
    for (const spec::Bound& bound : bounds)
        lines += fmt::format("bound {} {:d} {} {:d} {}\n", bound.low, bound.reached_low, bound.high,
                             bound.reached_high, bound.name);
    return {.output = Data::of(lines)};
}

void add_programs(const Problem& problem, const Strings& arguments, std::vector<Validator>& validators) {
    for (const Program& program : problem.authoring.validators)
        validators.push_back({program.name, {display_path(program.file)}, Invocation{program, arguments}});
}

void add_validations(const Problem& problem, const std::string& subtask, std::vector<Validator>& validators) {
    const auto found = problem.authoring.validations.find(subtask);
    if (found == problem.authoring.validations.end()) return;
    for (const Validation& stated : found->second) {
        const Program& program = stated.call.program;
        validators.push_back({program.name, {display_path(program.file)}, stated.call, &stated});
    }
}

Validation with_surroundings(const Invocation& call, const Validator& validator, const TestCase& test) {
    Validation validation = validator.stated != nullptr ? *validator.stated : Validation{call};
    for (std::string& setting : validation.environment)
        setting = replace_all(setting, "{test}", std::to_string(parse_integer(test.name).value_or(0)));
    return validation;
}

Key key_of_call(std::string_view kind, Worker& worker, const Problem& problem, const TestCase& test,
                const Validation& validation) {
    const Invocation& call = validation.call;
    Key key = run_key(kind, worker, problem.rules, test);
    key.add(validation.input_file).add(validation.environment);
    for (const Path& file : validation.files) key.add(file.filename().native()).add(digest_of_path(file));
    key.add(worker.build(call.program, Author::setter).identity).add(validator_arguments(test, call.program));
    return key.add(call.arguments).add(problem.authoring.valid_input_status);
}

}  // namespace

std::vector<Validator> validators_of(const Problem& problem) {
    std::vector<Validator> validators;
    add_programs(problem, {}, validators);
    add_validations(problem, "", validators);
    if (problem.authoring.spec)
        validators.push_back({"the spec", problem.origin.spec_at, *problem.authoring.spec});
    return validators;
}

std::vector<Validator> validators_of_new_inputs(const Problem& problem) {
    std::vector<Validator> validators = validators_of(problem);
    for (std::size_t i = problem.rules.subtasks.size(); i-- > 0 && validators.empty();)
        add_validations(problem, problem.rules.subtasks[i].name, validators);
    return validators;
}

std::vector<Validator> validators_of(const Problem& problem, const Subtask& subtask) {
    std::vector<Validator> validators;
    add_validations(problem, subtask.name, validators);
    if (!subtask.validator_arguments.empty()) add_programs(problem, subtask.validator_arguments, validators);
    const auto condition = problem.rules.conditions.find(subtask.name);
    if (condition != problem.rules.conditions.end())
        validators.push_back({"its condition", problem.origin.spec_at, condition->second});
    return validators;
}

ToolResult validate(Worker& worker, const Problem& problem, const TestCase& test, const Validator& validator,
                    const Data& input) {
    const Data whole = with_last_newline(input);
    const auto by_program = [&](const Invocation& call) {
        return run_validator(worker, problem, test, with_surroundings(call, validator, test), whole);
    };
    const auto by_spec = [&](const spec::Spec& spec) { return validate_by_spec(spec, whole); };
    return std::visit(Overloaded{by_program, by_spec}, validator.by);
}

ToolResult validate_cached(Worker& worker, const Problem& problem, const TestCase& test,
                           const Validator& validator, const store::Content& input) {
    const auto of_program = [&](const Invocation& call) {
        return key_of_call("validate", worker, problem, test, with_surroundings(call, validator, test));
    };
    const auto of_spec = [](const spec::Spec& spec) { return Key("validate by spec").add(spec.text()); };
    const Digest key = std::visit(Overloaded{of_program, of_spec}, validator.by).add(input.digest).digest();
    // A subtask's condition rejects many tests at every run. A program's rejection may be temporary.
    struct Record {
        std::string rejection;
        std::string bounds;
    };
    if (const auto known = worker.context.recall<Record>(key)) {
        if (known->rejection.empty()) return {.output = Data::of(known->bounds)};
        return {.failure = "rejected the input", .error_output = known->rejection, .rejected = true};
    }
    ToolResult result = validate(worker, problem, test, validator, input.data);
    if (!result.failed() || std::holds_alternative<spec::Spec>(validator.by))
        worker.context.cache.remember(key, Record{result.error_output, result.output.read(0, 64 * kib)});
    return result;
}

std::optional<std::string> testlib_overview(Worker& worker, const Problem& problem, const TestCase& test,
                                            Invocation validator, const store::Content& input) {
    constexpr const char* file = "test-overview.log";
    append(validator.arguments, {"--testOverviewLogFileName", file});
    const Digest key = key_of_call("overview", worker, problem, test, {validator}).add(input.digest).digest();
    struct Record {
        bool was_written = false;
        std::string text;
    };
    std::optional<Record> record = worker.context.recall<Record>(key);
    if (!record) {
        if (run_validator(worker, problem, test, {validator}, with_last_newline(input.data)).failed())
            return std::nullopt;
        const std::optional<Data> written = exec::read_scratch_file(worker.runner.scratch(), file);
        record = Record{written.has_value(), written ? written->read(0, 64 * kib) : ""};
        worker.context.cache.remember(key, *record);
    }
    return record->was_written ? std::optional(record->text) : std::nullopt;
}

}  // namespace grader::judge
