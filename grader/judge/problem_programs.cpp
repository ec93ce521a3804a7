#include "judge/problem_programs.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "exec/ending.hpp"
#include "judge/mistakes.hpp"
#include "judge/tasks/tasks.hpp"

namespace grader::judge {
namespace {

Bytes generous_memory(const Rules& rules) {
    return std::max(rules.limits.memory, 2 * gib);
}

// A program that printed nothing but made a file has kept its freopen. Its empty output must not pass for
// data.
ToolResult unless_written_to_file(ToolResult made, const Path& scratch, const std::vector<Path>& given) {
    if (made.failed() || made.output.size() > 0) return made;
    const std::string file = find_stray_output(scratch, [&](const Path& name) {
        return name.native().ends_with("-draws") || contains_by(given, &Path::filename, name);
    });
    if (file.empty()) return made;
    return {
        .failure = "printed nothing",
        .error_output = "It wrote " + file + " instead. Remove its freopen, so that it prints the input."};
}

void copy_into(const Path& scratch, const std::vector<Path>& files) {
    for (const Path& file : files) Data::from_file(file).write_to(scratch / file.filename());
}

ToolResult run_reference_once(Worker& worker, const Rules& rules, const Executable& reference,
                              const Case& test, const Limits& limits, Repeats repeats) {
    worker.checker_runner.clear_scratch();
    if (rules.is_checked_while_running()) repeats = Repeats::none;
    const auto [run, output, check, transcript] = run_pass(worker, {rules, reference, test, limits, repeats});
    if (!check.accepts()) {
        const std::string headline = check.message.substr(0, check.message.find('\n'));
        return {.failure = "failed (" + headline + ")",
                .error_output = std::string(trim(check.message.substr(headline.size())))};
    }
    if (run.verdict == Verdict::AC && !run.stray_output_file.empty()) {
        return {.failure = "printed nothing",
                .error_output =
                    "It wrote " + run.stray_output_file +
                    R"( instead. Remove its freopen, or set "input_file" and "output_file" in config.json.)"};
    }
    if (run.verdict == Verdict::AC) return {.output = output};
    return {.failure = run.message,
            .error_output = with_import_advice(reference.with_source_names(run.outcome.error_output)),
            .timed_out = run.verdict == Verdict::TLE};
}

}  // namespace

sandbox::Command tool_command(const Rules& rules, const Executable& tool, const Strings& arguments) {
    return tool.command(arguments, rules.confines_tools ? sandbox::Policy::tool : sandbox::Policy::own,
                        {.cpu_time = rules.tool_time_limit,
                         .wall_time = rules.tool_time_limit + second,
                         .memory = generous_memory(rules),
                         .file_size = ToolOptions().output_limit,
                         .scratch_size = 4 * max_test_size});
}

ToolResult run_tool(Worker& worker, const Rules& rules, const Executable& tool, const Strings& arguments,
                    const Data& input, const ToolOptions& options) {
    sandbox::Command command = tool_command(rules, tool, arguments);
    sandbox::Limits& limits = command.limits;
    limits.file_size = options.output_limit;
    append(command.environment, options.environment);
    auto [outcome, output] = worker.runner.run(command, input);
    if (output.size() > limits.file_size) outcome.stopped_for = sandbox::Stop::file_size;
    const bool exited = outcome.stopped_for == sandbox::Stop::none && outcome.signal == 0;
    if (exited && outcome.exit_code == options.success_status) return {.output = output};
    return {.failure = exec::describe_ending(outcome, limits),
            .error_output = with_import_advice(tool.with_source_names(outcome.error_output)),
            .timed_out = outcome.stopped_for == sandbox::Stop::cpu_time ||
                         outcome.stopped_for == sandbox::Stop::wall_time,
            .rejected = exited};
}

ToolResult run_generator(Worker& worker, const Rules& rules, const Executable& generator,
                         const Strings& arguments, const ToolOptions& options) {
    const ToolResult made = run_tool(worker, rules, generator, arguments, {}, options);
    return unless_written_to_file(made, worker.runner.scratch(), {});
}

Data with_header_and_footer(const TestCase& test, const Data& input) {
    if (test.input_header.empty() && test.input_footer.empty()) return input;
    const auto text_of = [](const Path& file) { return file.empty() ? "" : read_file(file); };
    return Data::of(text_of(test.input_header) + input.text() + text_of(test.input_footer));
}

ToolResult generate_test(Worker& worker, const Rules& rules, const TestCase& test) {
    if (!test.generator) return {};
    const Executable& generator = worker.build(test.generator->program, Author::setter);
    const Path& scratch = worker.runner.clear_scratch();
    copy_into(scratch, test.generator_files);
    const ToolOptions options{.output_limit = max_test_size};
    ToolResult made = run_tool(worker, rules, generator, test.generator->arguments, {}, options);
    if (test.generated_files.empty()) {
        made = unless_written_to_file(made, scratch, test.generator_files);
        return made.failed() ? made : ToolResult{.output = with_header_and_footer(test, made.output)};
    }
    const Reseeding& reseeding = test.data_source.reseeding;
    for (int attempt = 1; made.failed() && !made.timed_out && attempt < reseeding.attempts; ++attempt) {
        worker.runner.clear_scratch();
        made = run_tool(worker, rules, generator, reseeding.arguments_for(attempt), {}, options);
    }
    for (const std::string& name : made.failed() ? Strings{} : test.generated_files) {
        if (const auto file = exec::read_scratch_file(scratch, name)) return {.output = *file};
    }
    if (!made.failed() && made.output.size() == 0)
        made.failure = "did not write the file " + test.generated_files.front();
    return made;
}

ToolResult run_validator(Worker& worker, const Problem& problem, const TestCase& test,
                         const Validation& validation, const Data& input) {
    const auto& [validator, arguments] = validation.call;
    const Executable& built = worker.build(validator, Author::setter);
    const Path& scratch = worker.runner.clear_scratch();
    exec::copy_files(built.working_files, scratch);
    exec::copy_files(test.files_folder, scratch);
    copy_into(scratch, validation.files);
    if (!validation.input_file.empty()) input.write_to(scratch / validation.input_file);
    Strings environment = validation.environment;
    environment.emplace_back("GRADER_BOUNDS=1");
    Strings all = validator_arguments(test, validator);
    append(all, arguments);
    return run_tool(worker, problem.rules, built, all, input,
                    {.environment = environment, .success_status = problem.authoring.valid_input_status});
}

ToolResult run_reference(Worker& worker, const Rules& rules, const Executable& reference, const Case& test,
                         const Limits& limits, Repeats repeats) {
    ToolResult made = run_reference_once(worker, rules, reference, test, limits, repeats);
    // One that drops an unfinished line prints nothing, which is no answer while it may have another.
    if (!lacks_last_newline(test.input) || (!made.failed() && !is_blank(made.output))) return made;
    ToolResult again =
        run_reference_once(worker, rules, reference,
                           {test.settings, with_last_newline(test.input), test.answer}, limits, repeats);
    return std::move(made.failed() || (!again.failed() && !is_blank(again.output)) ? again : made);
}

Limits reference_limits(const Rules& rules, const Executable& reference) {
    return {.time = std::max(rules.tool_time_limit, 2 * limits_for(rules, reference, 0).time),
            .memory = generous_memory(rules),
            .output = max_test_size};
}

}  // namespace grader::judge
