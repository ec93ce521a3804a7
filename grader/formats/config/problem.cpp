#include "formats/config/problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/folders/test_folder.hpp"
#include "model/argument_pattern.hpp"
#include "model/samples.hpp"
#include "spec/shapes.hpp"

namespace grader::formats {
namespace {

constexpr std::string_view entry_keys =
    "title statement attachments best languages late "
    "time_limit_ms memory_limit_mib output_limit_mib tool_time_limit_ms "
    "checker several_answers interactor manager passes output_only input_file output_file stubs "
    "extra_sources include_dirs "
    "testdata generate samples hidden subtasks rounding "
    "spec validator reference solutions stress stress_reference waive";

// Below 2^31, so that it fits an int in any language. Changing this changes every user's tests.
std::uint64_t seed_for(const std::string& entry, std::int64_t index) {
    return digest_of(fmt::format("{}/{}", entry, index)).number() >> 33;
}

// Just inside its opening quote.
Place text_place(const NodeReader& reader, const Node& node) {
    Place place = reader.place_of(node);
    ++place.column;
    return place;
}

void read_general_keys(EntryReader& reader) {
    const Node& entry = reader.entry;
    Problem& problem = reader.problem;
    problem.title = reader.string(entry.find("title")).value_or("");
    const auto read_limit = [&](const char* key, std::int64_t unit, std::int64_t max, std::int64_t& limit) {
        limit = reader.amount(entry.find(key), unit, max).value_or(limit);
    };
    read_limit("time_limit_ms", millisecond, max_time_limit, problem.rules.limits.time);
    read_limit("tool_time_limit_ms", millisecond, max_time_limit, problem.rules.tool_time_limit);
    read_limit("memory_limit_mib", mib, max_memory_limit, problem.rules.limits.memory);
    read_limit("output_limit_mib", mib, max_test_size, problem.rules.limits.output);

    const std::string best = lowercase(reader.string(entry.find("best")).value_or("submission"));
    problem.best_per_subtask = best == "per-subtask";
    if (!problem.best_per_subtask && best != "submission")
        reader.wrong_kind(entry["best"], R"("submission" or "per-subtask")");
    problem.authoring.statements = reader.files(entry.find("statement"), max_test_size);
    problem.authoring.attachments = reader.files(entry.find("attachments"), max_test_size);
    if (const auto given = reader.string(entry.find("spec")))
        read_spec(problem, *given, text_place(reader, entry["spec"]), reader.workspace.root, reader.errors);

    for (const Node* item : reader.one_or_more(entry.find("languages"))) {
        const auto name = reader.string(item);
        if (name && language_named(reader.workspace.languages, *name) == nullptr)
            reader.error(*item, unknown_language(reader.workspace.languages, *name));
        problem.rules.allowed_languages.push_back(name.value_or(""));
    }
    if (entry.find("languages") != nullptr && problem.rules.allowed_languages.empty())
        reader.error(entry["languages"], "an empty list allows no language");
}

// The problem's spec, under the owner's "where" if it has one.
std::optional<spec::Spec> spec_for(EntryReader& reader, const Node& owner, const char* if_there_is_none) {
    if (reader.entry.find("spec") == nullptr) reader.error(owner, if_there_is_none);
    const auto condition = reader.string(owner.find("where"));
    const auto& whole = reader.problem.authoring.spec;
    if (!whole || !condition) return whole;
    return spec::where(*whole, *condition, text_place(reader, owner["where"]), reader.errors);
}

void read_conditions(EntryReader& reader) {
    const std::vector<Node>& subtasks = reader.entry["subtasks"].items;
    for (std::size_t i = 0; i < std::min(subtasks.size(), reader.rules.subtasks.size()); ++i) {
        if (subtasks[i].find("where") == nullptr) continue;
        if (const auto spec = spec_for(reader, subtasks[i], R"("where" needs a "spec")"))
            reader.rules.conditions.emplace(reader.rules.subtasks[i].name, *spec);
    }
}

Invocation read_generator(EntryReader& reader, const Node& node) {
    const Node* arguments = node.find("args");
    return {reader.program(reader.required(node, "generator")),
            arguments != nullptr ? reader.words(arguments) : Strings{"{seed}"}};
}

void read_programs(EntryReader& reader) {
    Problem& problem = reader.problem;
    for (const Node* validator : reader.one_or_more(reader.entry.find("validator")))
        problem.authoring.validators.push_back(reader.program(validator));
    for (const auto& [key, reference] : {std::pair{"reference", &problem.rules.reference},
                                         {"stress_reference", &problem.authoring.stress_reference}}) {
        if (const Node* node = reader.entry.find(key))
            *reference = as_solution(reader.program(node), problem, reader.workspace.languages);
    }
    for (const Node& node : reader.list(reader.entry.find("stress"))) {
        if (!reader.object(node, {"generator", "args"})) continue;
        const ArgumentPattern pattern(
            problem.authoring.stress_generators.emplace_back(read_generator(reader, node)).arguments);
        if (!pattern.error().empty()) reader.error(node["args"], pattern.error());
    }
}

void read_generated(EntryReader& reader, const Node& node, std::set<std::string>& taken_names) {
    if (!reader.object(node, {"name", "generator", "args", "count", "where", "pattern"})) return;
    const std::string name = reader.file_name(reader.required(node, "name"));
    const bool has_program = node.find("generator", "args") != nullptr;
    if (const Node* steering = has_program ? node.find("where", "pattern") : nullptr)
        reader.key_error(
            *steering, in_quotes(steering->key) + R"( draws from the spec, and cannot steer a "generator")");
    const auto generator = has_program ? std::optional(read_generator(reader, node)) : std::nullopt;
    constexpr const char* no_source = R"("generator" is missing, and there is no "spec" to draw from)";
    const auto spec = has_program ? std::nullopt : spec_for(reader, node, no_source);
    const auto pattern = reader.string(node.find("pattern"));
    if (spec && pattern && !contains(spec::pattern_names(*spec), *pattern))
        reader.error(node["pattern"], "this spec has no pattern " + in_quotes(*pattern) + ", only " +
                                          join(spec::pattern_names(*spec), ", "));
    const auto count = reader.integer(node.find("count"), 1, max_tests);
    std::vector<TestCase>& tests = reader.rules.tests;
    for (std::int64_t index = 1; !name.empty() && index <= count.value_or(1) && tests.size() <= max_tests;
         ++index) {
        TestCase test{.name = count ? fmt::format("{}-{}", name, index) : name, .generator = generator};
        if (!taken_names.insert(test.name).second)
            return reader.error(node, "there is already a test called " + in_quotes(test.name));
        const std::uint64_t seed = seed_for(name, index);
        if (spec)
            test.draw = SpecDraw{*spec, seed, static_cast<std::uint64_t>(index - 1), pattern.value_or("")};
        const Substitutions values{{"{seed}", std::to_string(seed)}, {"{index}", std::to_string(index)}};
        for (std::size_t i = 0; test.generator && i < test.generator->arguments.size(); ++i)
            test.generator->arguments[i] = substitute(test.generator->arguments[i], values);
        tests.push_back(std::move(test));
    }
}

void read_samples_and_hidden(EntryReader& reader) {
    std::vector<TestCase>& tests = reader.rules.tests;
    const Node* samples = reader.entry.find("samples");
    const Node* hidden = reader.entry.find("hidden");
    reader.problem.authoring.names_samples = samples != nullptr;
    for (TestCase& test : tests) {
        test.is_hidden = hidden == nullptr;
        if (samples == nullptr && test.name.starts_with("sample")) mark_as_sample(test);
    }
    for (const std::size_t test : reader.matching_tests(samples)) mark_as_sample(tests[test]);
    for (const std::size_t test : reader.matching_tests(hidden)) {
        tests[test].is_hidden = true;
        tests[test].is_sample = false;
    }
}

void read_tests(EntryReader& reader) {
    Problem& problem = reader.problem;
    std::vector<TestCase>& tests = problem.rules.tests;
    problem.origin.test_folder = reader.folder(reader.entry.find("testdata"))
                                     .value_or(reader.workspace.root / "testdata" / problem.name);
    if (is_file_name(problem.name))
        tests =
            find_tests(problem.origin.test_folder, Naming::extensions, reader.errors, &problem.origin.notes);
    std::set<std::string> names;
    for (const TestCase& test : tests) names.insert(test.name);
    for (const Node& node : reader.list(reader.entry.find("generate"))) read_generated(reader, node, names);
    if (tests.size() > max_tests) {
        reader.error(reader.entry, over_limit(max_tests, "test"));
        tests.resize(max_tests);
    }
    sort_tests(tests);
    read_samples_and_hidden(reader);
}

void read_solution(EntryReader& reader, const Node& node) {
    const bool is_path = node.kind == Node::Kind::string;
    if (!is_path && !reader.object(node, {"file", "expect", "language", "score", "subtask_scores"})) return;
    const std::string language = reader.string(node.find("language")).value_or("");
    const Program program = reader.solution(is_path ? &node : reader.required(node, "file"), language);
    reader.problem.authoring.solutions.push_back(
        {as_solution(program, reader.problem, reader.workspace.languages), read_expectation(reader, node)});
}

}  // namespace

Problem read_problem(const NodeReader& config, const Node& entry, const Workspace& workspace) {
    EntryReader reader{config, entry, workspace, {.name = entry.key}};
    Problem& problem = reader.problem;
    problem.origin = {Origin::Kind::config, problem.name, reader.place_of(entry), workspace.root};
    for (const char* kind : {"solutions", "generators", "checkers", "testdata"})
        problem.origin.own_folders.push_back(workspace.root / kind / problem.name);
    if (!is_file_name(problem.name))
        reader.key_error(entry, "a problem's name must be usable as a folder's name");
    if (!reader.object(entry, split_words(entry_keys))) return problem;
    read_general_keys(reader);
    read_task(reader);
    reader.rules.has_several_answers = reader.boolean(entry.find("several_answers")).value_or(false);
    read_programs(reader);
    read_tests(reader);
    const SubtaskChecking last = read_subtasks(reader);
    problem.authoring.stress_settings = {.checker_arguments = last.arguments, .threshold = last.threshold};
    read_conditions(reader);
    problem.late = read_late_policy(reader, entry.find("late"));
    read_program_tests(reader);
    read_waivers(reader);
    for (const Node& solution : reader.list(entry.find("solutions"))) read_solution(reader, solution);
    return std::move(problem);
}

}  // namespace grader::formats
