#include "formats/config/problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/hash.hpp"
#include "base/printable.hpp"
#include "formats/config/expectation.hpp"
#include "formats/config/named_files.hpp"
#include "formats/config/subtasks.hpp"
#include "formats/config/task.hpp"
#include "formats/folders/test_folder.hpp"
#include "formats/spec_file.hpp"
#include "model/argument_pattern.hpp"

namespace grader::formats {
namespace {

// Below 2^31, so that it fits an int in any language. Changing this changes every user's tests.
std::uint64_t seed_for(const std::string& entry, std::int64_t index) {
    return digest_of(fmt::format("{}/{}", entry, index)).number() >> 33;
}

class ProblemReader {
public:
    ProblemReader(NodeReader& reader, const Node& node, const Workspace& workspace, Diagnostics& errors)
        : reader_(reader), node_(node), workspace_(workspace), errors_(errors) {}

    Problem read() {
        problem_.name = node_.key;
        problem_.origin.defined_at = reader_.place_of(node_);
        problem_.origin.folder = workspace_.root;
        problem_.origin.selector = problem_.name;
        problem_.origin.kind = Origin::Kind::config;
        for (const char* kind : {"solutions", "generators", "checkers", "testdata"})
            problem_.origin.own_folders.push_back(workspace_.root / kind / problem_.name);
        if (!is_file_name(problem_.name))
            reader_.key_error(node_, "a problem's name must be usable as a folder's name");
        if (!reader_.object(node_, {"title",
                                    "time_limit_ms",
                                    "memory_limit_mib",
                                    "output_limit_mib",
                                    "tool_time_limit_ms",
                                    "checker",
                                    "validator",
                                    "reference",
                                    "testdata",
                                    "generate",
                                    "subtasks",
                                    "solutions",
                                    "stress",
                                    "input_file",
                                    "output_file",
                                    "extra_sources",
                                    "include_dirs",
                                    "interactor",
                                    "best",
                                    "stress_reference",
                                    "spec",
                                    "languages",
                                    "manager",
                                    "passes",
                                    "output_only",
                                    "stubs",
                                    "rounding",
                                    "samples",
                                    "hidden",
                                    "statement",
                                    "attachments"})) {
            return problem_;
        }
        read_settings();
        read_input_spec();
        read_languages();
        read_task(reader_, node_, files_, problem_.rules);
        read_programs();
        read_tests();
        const SubtaskChecking last = read_subtasks(reader_, node_, problem_.rules);
        problem_.authoring.stress_settings = {.checker_arguments = last.arguments,
                                              .threshold = last.threshold};
        read_conditions();
        for (const Node& solution : reader_.list(node_.find("solutions"))) read_solution(solution);
        return problem_;
    }

private:
    void read_settings() {
        problem_.title = reader_.string(node_.find("title")).value_or("");
        const auto read_limit = [&](std::string_view key, std::int64_t max, std::int64_t unit,
                                    std::int64_t& limit) {
            if (const auto value = reader_.integer(node_.find(key), 1, max)) limit = *value * unit;
        };
        read_limit("time_limit_ms", max_time_limit / millisecond, millisecond, problem_.rules.limits.time);
        read_limit("tool_time_limit_ms", max_time_limit / millisecond, millisecond,
                   problem_.rules.tool_time_limit);
        read_limit("memory_limit_mib", max_memory_limit / mib, mib, problem_.rules.limits.memory);
        read_limit("output_limit_mib", max_test_size / mib, mib, problem_.rules.limits.output);

        const std::string best = lowercase(reader_.string(node_.find("best")).value_or("submission"));
        problem_.best_per_subtask = best == "per-subtask";
        if (!problem_.best_per_subtask && best != "submission")
            reader_.wrong_kind(*node_.find("best"), R"("submission" or "per-subtask")");
        problem_.authoring.statements = files_.files(node_.find("statement"), max_test_size);
        problem_.authoring.attachments = files_.files(node_.find("attachments"), max_test_size);
    }

    // Just inside its opening quote.
    Place text_place(const Node& node) const {
        Place place = reader_.place_of(node);
        ++place.column;
        return place;
    }

    void read_input_spec() {
        const Node* node = node_.find("spec");
        const auto given = reader_.string(node);
        const auto found =
            given ? read_spec(*given, text_place(*node), workspace_.root, errors_) : std::nullopt;
        if (!found) return;
        problem_.authoring.spec = found->spec;
        problem_.origin.spec_at = found->place;
    }

    // The problem's spec, under the owner's "where" if it has one.
    std::optional<spec::Spec> spec_for(const Node& owner, const char* complaint) {
        if (node_.find("spec") == nullptr) reader_.error(owner, complaint);
        const Node* where = owner.find("where");
        const auto condition = reader_.string(where);
        const auto& whole = problem_.authoring.spec;
        return whole && condition ? spec::where(*whole, *condition, text_place(*where), errors_) : whole;
    }

    void read_conditions() {
        const Node* subtasks = node_.find("subtasks");
        for (std::size_t i = 0;
             subtasks != nullptr && i < std::min(subtasks->items.size(), problem_.rules.subtasks.size());
             ++i) {
            if (subtasks->items[i].find("where") == nullptr) continue;
            if (const auto spec = spec_for(subtasks->items[i], R"("where" needs a "spec")"))
                problem_.rules.conditions.emplace(problem_.rules.subtasks[i].name, *spec);
        }
    }

    void read_languages() {
        const Node* list = node_.find("languages");
        const Strings known = names_of(workspace_.languages);
        for (const Node* item : reader_.one_or_more(list)) {
            const auto name = reader_.string(item);
            if (name && !contains(known, *name))
                reader_.error(*item, "unknown language " + in_quotes(*name) + did_you_mean(*name, known));
            problem_.rules.allowed_languages.push_back(name.value_or(""));
        }
        if (list != nullptr && problem_.rules.allowed_languages.empty())
            reader_.error(*list, "an empty list allows no language");
    }

    void read_programs() {
        for (const Node* validator : reader_.one_or_more(node_.find("validator"))) {
            problem_.authoring.validators.push_back(files_.program(validator));
        }
        if (const Node* reference = node_.find("reference")) {
            problem_.rules.reference = as_solution(files_.program(reference), problem_, workspace_.languages);
        }
        if (const Node* reference = node_.find("stress_reference")) {
            problem_.authoring.stress_reference =
                as_solution(files_.program(reference), problem_, workspace_.languages);
        }
        for (const Node& entry : reader_.list(node_.find("stress"))) {
            if (!reader_.object(entry, {"generator", "args"})) continue;
            const ArgumentPattern pattern(
                problem_.authoring.stress_generators.emplace_back(read_generator(entry)).arguments);
            if (!pattern.error().empty()) reader_.error(*entry.find("args"), pattern.error());
        }
    }

    void read_tests() {
        problem_.origin.test_folder =
            files_.folder(node_.find("testdata")).value_or(workspace_.root / "testdata" / problem_.name);
        if (is_file_name(problem_.name))
            problem_.rules.tests =
                find_tests(problem_.origin.test_folder, Naming::extensions, errors_, &problem_.origin.notes);
        for (const TestCase& test : problem_.rules.tests) {
            test_names_.insert(test.name);
        }
        for (const Node& entry : reader_.list(node_.find("generate"))) read_generated(entry);
        if (problem_.rules.tests.size() > max_tests) {
            reader_.error(node_, "more than the limit of " + count_of(max_tests, "test"));
            problem_.rules.tests.resize(max_tests);
        }
        std::vector<TestCase>& tests = problem_.rules.tests;
        sort_tests(tests);
        for (TestCase& test : tests)
            test.is_sample = node_.find("samples") == nullptr && test.name.starts_with("sample");
        for (const std::size_t test : matching_tests(reader_, node_.find("samples"), tests))
            tests[test].is_sample = true;
        for (TestCase& test : tests) test.is_hidden = node_.find("hidden") == nullptr && !test.is_sample;
        for (const std::size_t test : matching_tests(reader_, node_.find("hidden"), tests)) {
            tests[test].is_hidden = true;
            tests[test].is_sample = false;
        }
    }

    void read_generated(const Node& entry) {
        if (!reader_.object(entry, {"name", "generator", "args", "count", "where"})) return;
        const std::string name = files_.file_name(reader_.required(entry, "name"));
        const bool has_program = entry.find("generator") != nullptr || entry.find("args") != nullptr;
        if (has_program && entry.find("where") != nullptr)
            reader_.key_error(*entry.find("where"),
                              R"("where" draws from the spec, and cannot steer a "generator")");
        const auto generator = has_program ? std::optional(read_generator(entry)) : std::nullopt;
        const auto spec =
            has_program ? std::nullopt
                        : spec_for(entry, R"("generator" is missing, and there is no "spec" to draw from)");
        const auto count = reader_.integer(entry.find("count"), 1, max_tests);
        for (std::int64_t index = 1;
             !name.empty() && index <= count.value_or(1) && problem_.rules.tests.size() <= max_tests;
             ++index) {
            TestCase test{.name = count ? fmt::format("{}-{}", name, index) : name, .generator = generator};
            if (!test_names_.insert(test.name).second) {
                return reader_.error(entry, "there is already a test called " + in_quotes(test.name));
            }
            const std::uint64_t seed = seed_for(name, index);
            if (spec) test.draw = SpecDraw{*spec, seed, static_cast<std::uint64_t>(index - 1)};
            for (std::size_t i = 0; test.generator && i < test.generator->arguments.size(); ++i) {
                std::string& argument = test.generator->arguments[i];
                argument = substitute(argument,
                                      {{"{seed}", std::to_string(seed)}, {"{index}", std::to_string(index)}});
            }
            problem_.rules.tests.push_back(std::move(test));
        }
    }

    Invocation read_generator(const Node& entry) {
        const Node* arguments = entry.find("args");
        return {files_.program(reader_.required(entry, "generator")),
                arguments != nullptr ? reader_.words(arguments) : Strings{"{seed}"}};
    }

    void read_solution(const Node& entry) {
        const bool is_path = entry.kind == Node::Kind::string;
        if (!is_path && !reader_.object(entry, {"file", "expect", "language", "score", "subtask_scores"}))
            return;
        const std::string language = reader_.string(entry.find("language")).value_or("");
        const Program program = files_.solution(is_path ? &entry : reader_.required(entry, "file"), language);
        problem_.authoring.solutions.push_back({as_solution(program, problem_, workspace_.languages),
                                                read_expectation(reader_, entry, problem_.rules.subtasks)});
    }

    NodeReader& reader_;
    const Node& node_;
    const Workspace& workspace_;
    Diagnostics& errors_;
    Problem problem_;
    NamedFiles files_{reader_, workspace_, problem_};
    std::set<std::string> test_names_;
};

}  // namespace

Problem read_problem(NodeReader& reader, const Node& node, const Workspace& workspace, Diagnostics& errors) {
    return ProblemReader(reader, node, workspace, errors).read();
}

}  // namespace grader::formats
