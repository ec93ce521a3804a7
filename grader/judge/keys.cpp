#include "judge/keys.hpp"

#include <concepts>

#include "base/whole_key.hpp"

namespace grader::judge {
namespace {

// Contents in place of paths, so that a key holds wherever the workspace lies.
auto contents(Worker& worker) {
    return Overloaded{
        [](const std::same_as<Path> auto& path) { return digest_of_path(path); },
        [&worker](const Program& program) { return worker.build(program, Author::setter).identity; }};
}

}  // namespace

Key run_key(std::string_view kind, Worker& worker, const Rules& rules, const TestCase& test) {
    Key key(kind);
    add_all_but(
        key, rules,
        {// These decide which program runs on which data, and under which limits.
         &rules.limits, &rules.time_inference, &rules.max_solution_size, &rules.allowed_languages,
         &rules.extra_sources, &rules.include_folders, &rules.overlays, &rules.constants, &rules.reference,
         &rules.tests, &rules.conditions, &rules.stubs, &rules.solution_flags, &rules.adds_last_newline,
         // These matter only after the run.
         &rules.comparison, &rules.checkers, &rules.subtasks, &rules.rounding, &rules.tolerance_is_unknown,
         &rules.has_several_answers},
        contents(worker));
    add_all_but(key, test,
                {// These decide the data.
                 &test.name, &test.input, &test.generator, &test.draw, &test.answer, &test.generated_files,
                 &test.input_sha256, &test.answer_sha256, &test.validator_arguments, &test.generator_files,
                 &test.input_header, &test.input_footer, &test.data_source, &test.copy_of,
                 // These decide who sees it.
                 &test.is_sample, &test.is_hidden,
                 // These matter only after the run.
                 &test.comparison, &test.checker_arguments, &test.score_use, &test.max_score,
                 &test.default_score, &test.threshold},
                contents(worker));
    // A folder of answers has a file for each name.
    if (rules.is_output_only()) key.add(name_of_original(test));
    return key;
}

Key check_key(std::string_view kind, Worker& worker, const Rules& rules, const TestCase& test) {
    Key key = run_key(kind, worker, rules, test);
    const auto add = [&](const auto&... fields) { (add_whole(key, fields, contents(worker)), ...); };
    add(rules.comparison, rules.checkers, test.comparison, test.checker_arguments, test.score_use,
        test.max_score, test.default_score, test.threshold, rules.tolerance_is_unknown,
        rules.has_several_answers);
    return key;
}

}  // namespace grader::judge
