// Changes each field of the rules in turn, those that are added later included, and looks at the keys.
#include <set>

#include "judge/keys.hpp"

#include <gtest/gtest.h>

#include "base/fields.hpp"
#include "workflow/fingerprint.hpp"

namespace grader::workflow {
namespace {

template <typename Value, typename Changed>
void look_with(Value& value, const Changed& changed, const std::function<void()>& look) {
    const Value before = std::exchange(value, static_cast<Value>(changed));
    look();
    value = before;
}

spec::Spec spec_of(const std::string& text) {
    Diagnostics errors;
    const auto spec = spec::parse(text, {}, errors);
    return spec ? *spec : throw MachineError(errors.front().message);
}

class KeysTest : public testing::Test {
protected:
    KeysTest() {
        write_file(file, "one");
        write_file(other_file, "two");
        for (const char* name : {"headers", "other"}) {
            make_folders(folder / name);
            write_file(folder / name / "a.h", name);
        }
        const Program program{.name = "program", .file = file, .language = "script"};
        const Comparison comparison{.absolute_tolerance = 0.5L, .relative_tolerance = 0.25L};
        rules = {.task = Batch{},
                 .comparison = comparison,
                 .checkers = {{program}},
                 .allowed_languages = {"script"},
                 .extra_sources = {file},
                 .include_folders = {folder / "headers"},
                 .overlays = {{"default", folder / "headers"}},
                 .constants = {{"a", "b"}},
                 .reference = program,
                 .tests = {{.input = file,
                            .generator = Invocation{program, {"1"}},
                            .draw = SpecDraw{spec_of("n:1..2")},
                            .comparison = comparison,
                            .max_score = 2}},
                 .subtasks = {{.tests = {0}, .weights = {1}}}};
        rules.conditions.emplace("small", spec_of("n:1..1"));
    }
    ~KeysTest() override { remove_tree(folder); }

    // Calls `look` after each single change to a part of `value`, and undoes the change.
    template <typename Value>
    void for_each_change(Value& value, const std::function<void()>& look) {
        const auto try_value = [&](const auto& changed) { look_with(value, changed, look); };
        if constexpr (std::is_same_v<Value, bool>) {
            try_value(!value);
        } else if constexpr (std::is_arithmetic_v<Value>) {
            try_value(value + 1);
        } else if constexpr (std::is_enum_v<Value>) {
            try_value(static_cast<Value>(static_cast<int>(value) ^ 1));
        } else if constexpr (std::is_same_v<Value, std::string>) {
            try_value(value + "x");
        } else if constexpr (std::is_same_v<Value, Path>) {
            try_value(is_folder(value) ? folder / "other" : other_file);
        } else if constexpr (std::is_same_v<Value, Program>) {
            for_each_change(value.file, look);
        } else if constexpr (std::is_same_v<Value, spec::Spec>) {
            try_value(spec_of(value.text() + "; m:1..2"));
        } else if constexpr (std::is_same_v<Value, Boxed<SpecDraw>> ||
                             std::is_same_v<Value, decltype(Rules::conditions)>) {
            // These have no default value to add, and are set from the start.
            if constexpr (requires { *value; }) for_each_change(*value, look);
            if constexpr (requires { value.size(); }) for_each_change(value.begin()->second, look);
        } else if constexpr (std::is_same_v<Value, Task>) {
            try_value(value.index() == 0 ? Task(Interactive{}) : Task(Batch{}));
            std::visit([&](auto& kind) { this->for_each_change(kind, look); }, value);
        } else if constexpr (requires { value.has_value(); }) {
            try_value(value ? Value{} : Value{typename Value::value_type{}});
            if (value) for_each_change(*value, look);
        } else if constexpr (requires { value.second; }) {
            for_each_change(value.second, look);
        } else if constexpr (requires { value.size(); }) {
            Value other;
            if (value.empty()) other.insert(other.end(), typename Value::value_type{});
            try_value(other);
            for (auto& item : value) for_each_change(item, look);
        } else {
            apply_to_fields(value, [&](auto&... fields) { (this->for_each_change(fields, look), ...); });
        }
    }

    // The members of `value` in which some change goes unnoticed.
    template <typename Struct>
    std::set<const void*> unnoticed(Struct& value, const std::function<std::string()>& key) {
        const std::string before = key();
        std::set<const void*> missed;
        const auto try_field = [&](auto& field) {
            this->for_each_change(field, [&] {
                if (key() == before) missed.insert(&field);
            });
        };
        apply_to_fields(value, [&](auto&... fields) { (try_field(fields), ...); });
        return missed;
    }

    using Fields = std::set<const void*>;
    Path folder = Path(testing::TempDir()) / ("grader-keys-test-" + std::to_string(::getpid()));
    Path file = folder / "a.script";
    Path other_file = folder / "b.script";
    Languages languages{{.name = "script", .run = {"{source}"}}};
    judge::Context context{{.cache_folder = folder / "cache", .languages = languages}};
    judge::Worker worker{context};
    Rules rules;
};

TEST_F(KeysTest, EveryFieldOfTheRulesChangesTheFingerprints) {
    const auto of_run = [&] { return run_fingerprint({{.problem = {.rules = rules}}}, languages, false); };
    const auto of_scores = [&] { return scoring_fingerprint(rules, languages); };
    for (const Task& task :
         {Task(Batch{}), Task(Interactive{rules.checkers[0]}), Task(Communication{rules.checkers[0]})}) {
        rules.task = task;
        EXPECT_EQ(unnoticed(rules, of_run), Fields{});
        // Of these two, only the validators' arguments and who sees a test leave a score as it is.
        EXPECT_EQ(unnoticed(rules, of_scores), (Fields{&rules.tests, &rules.subtasks}));
        EXPECT_EQ(unnoticed(rules.tests[0], of_scores),
                  (Fields{&rules.tests[0].validator_arguments, &rules.tests[0].is_sample,
                          &rules.tests[0].is_hidden}));
        EXPECT_EQ(unnoticed(rules.subtasks[0], of_scores), Fields{&rules.subtasks[0].validator_arguments});
    }
}

TEST_F(KeysTest, EveryFieldChangesTheCacheKeysUnlessItDecidesTheProgramTheDataOrTheLimits) {
    TestCase test = rules.tests[0];
    const auto key = [&] { return check_key("check", worker, rules, test).digest().hex(); };
    for (const Task& task :
         {Task(Batch{}), Task(Interactive{rules.checkers[0]}), Task(Communication{rules.checkers[0]})}) {
        rules.task = task;
        EXPECT_EQ(
            unnoticed(rules, key),
            (Fields{&rules.limits, &rules.time_inference, &rules.max_solution_size, &rules.allowed_languages,
                    &rules.extra_sources, &rules.include_folders, &rules.overlays, &rules.constants,
                    &rules.reference, &rules.tests, &rules.subtasks, &rules.conditions, &rules.stubs,
                    &rules.rounding, &rules.solution_flags, &rules.adds_last_newline}));
        EXPECT_EQ(unnoticed(test, key),
                  (Fields{&test.name, &test.input, &test.generator, &test.draw, &test.answer,
                          &test.generated_files, &test.data_source, &test.input_sha256, &test.answer_sha256,
                          &test.validator_arguments, &test.is_sample, &test.is_hidden, &test.generator_files,
                          &test.input_header, &test.input_footer, &test.copy_of}));
    }
}

TEST_F(KeysTest, AFingerprintFollowsContentsAndNotPaths) {
    const std::string before = scoring_fingerprint(rules, languages);
    write_file(other_file, "one");
    rules.tests[0].input = rules.checkers[0].program.file = other_file;
    EXPECT_EQ(scoring_fingerprint(rules, languages), before);
    languages[0].environment = {"A=1"};
    EXPECT_NE(scoring_fingerprint(rules, languages), before);
}

TEST_F(KeysTest, ARecordIsFoundOnlyByTheVersionThatWroteIt) {
    const Digest key = Key("key").digest();
    store::Cache(folder / "cache", "one").remember(key, 7);
    EXPECT_EQ(store::Cache(folder / "cache", "one").find<int>(key), 7);
    EXPECT_EQ(store::Cache(folder / "cache", "two").find<int>(key), std::nullopt);
}

}  // namespace
}  // namespace grader::workflow
