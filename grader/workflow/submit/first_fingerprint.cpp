#include "workflow/submit/first_fingerprint.hpp"

#include <fmt/format.h>

#include <numeric>

#include "sources/sources.hpp"

namespace grader::workflow {
namespace {

void add_program(Key& key, const Program& program, const Languages& languages) {
    const Language* language = language_named(languages, program.language);
    if (language == nullptr) return;
    key.add(language->flags)
        .add(language->compile)
        .add(language->run)
        .add(std::to_string(language->time_multiplier));
    for (const sources::SourceFile& file : gather_sources(program, *language, sources::Author::setter).files)
        key.add(digest_of(file.text));
}

void add_indexes(Key& key, const Indexes& indexes) {
    key.add(static_cast<std::int64_t>(indexes.size()));
    for (const std::size_t index : indexes) key.add(static_cast<std::int64_t>(index));
}

std::string describe_comparison(const Comparison& comparison) {
    return fmt::format("{} {} {} {} {}", static_cast<int>(comparison.mode), comparison.ignore_case,
                       comparison.exact_spaces, comparison.absolute_tolerance.value_or(-1),
                       comparison.relative_tolerance.value_or(-1));
}

}  // namespace

std::string first_release_fingerprint(const Problem& problem, const Languages& languages) {
    const Rules& rules = problem.rules;
    const auto* batch = std::get_if<Batch>(&rules.task);
    Key key("shards");
    key.add(0)
        .add(problem.name)
        .add(rules.time_inference ? 0 : rules.limits.time)
        .add(rules.limits.memory)
        .add(rules.limits.output);
    key.add(describe_comparison(rules.comparison));
    key.add(batch != nullptr ? batch->input_file : "").add(batch != nullptr ? batch->output_file : "");
    Indexes subtasks(rules.subtasks.size());
    std::iota(subtasks.begin(), subtasks.end(), 0);
    add_indexes(key, subtasks);
    for (const Subtask& subtask : rules.subtasks) {
        key.add(subtask.name).add(subtask.points).add(static_cast<int>(subtask.scoring));
        add_indexes(key, subtask.tests);
        add_indexes(key, subtask.required);
        for (const std::int64_t weight : subtask.weights) key.add(weight);
    }
    for (const TestCase& test : rules.tests) {
        key.add(test.comparison ? describe_comparison(*test.comparison) : "")
            .add(test.checker_arguments)
            .add(test.solution_arguments);
        key.add(test.name).add(1).add(test.generator ? test.generator->arguments : Strings{});
        key.add(digest_of_path(test.input)).add(digest_of_path(test.answer));
    }
    for (const Path& extra : rules.extra_sources) key.add(digest_of_path(extra));
    for (const Checker& checker : rules.checkers)
        key.add(static_cast<int>(checker.protocol)).add(std::to_string(checker.max_score));
    const Problem scored{.rules = rules};
    for (const Program* program : programs_of(scored)) add_program(key, *program, languages);
    return key.digest().hex();
}

}  // namespace grader::workflow
