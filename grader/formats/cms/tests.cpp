// Chooses between a task's list of tests and the files that it has stored.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/cms/task.hpp"
#include "formats/folders/test_folder.hpp"

namespace grader::formats::cms {
namespace {

Path stored_file(const Reader& reader, std::string_view kind, std::size_t index) {
    return reader.root / fmt::format("{0}/{0}{1}.txt", kind, index);
}

std::size_t count_stored_inputs(const Reader& reader) {
    std::size_t count = 0;
    while (count <= max_tests && is_file(stored_file(reader, "input", count))) ++count;
    return count;
}

// Empty if there is none.
Path read_list(Reader& reader, const Settings& settings, TestList& list) {
    const Path toml = reader.root / "gen/gen.toml";
    Path file = settings.file.extension() == ".toml" ? toml : Path();
    if (is_file(file)) {
        read_gen_toml(reader, list);
    } else if (is_file(file = reader.root / "gen/cases.gen")) {
        read_cases_gen(reader, list);
    } else if (is_file(file = reader.root / "gen/GEN")) {
        read_gen_file(reader, settings, list);
    } else if (is_file(toml) && !settings.states_scores()) {
        reader.error(toml, "this needs a task.toml");
    }
    return is_file(file) ? file : Path();
}

void use_stored_tests(Reader& reader, const Path& list) {
    bool replaces_any = false;
    std::set<Path> used;
    for (std::size_t i = 0; i < reader.rules.tests.size(); ++i) {
        TestCase& test = reader.rules.tests[i];
        const Path input = stored_file(reader, "input", i);
        const Path answer = stored_file(reader, "output", i);
        replaces_any = replaces_any || test.generator || (!test.input.empty() && test.input != input);
        test = {.name = test.name, .input = input, .is_sample = test.is_sample, .is_hidden = test.is_hidden};
        if (is_file(answer) && reader.rules.needs_answers()) test.answer = answer;
        used.insert(input);
    }
    if (replaces_any) {
        reader.note(
            fmt::format("the tests are those in input/ and output/; remove input/ to make them from gen/{}",
                        list.filename().string()));
    }
    for (const Path& file : list_files(reader.root / "input")) {
        if (!used.contains(file))
            reader.warn(file, fmt::format("it is passed over: the tests are input0.txt to input{}.txt",
                                          used.size() - 1));
    }
    // Stored tests can be judged even if their validator cannot run here.
    std::erase_if(reader.authoring.validations, [&](const auto& entry) {
        const Program& validator = entry.second.front().call.program;
        if (language_named(reader.languages, validator.language) != nullptr) return false;
        reader.warn(validator.file,
                    "the tests are not validated: no language is set up for " + validator.language);
        return true;
    });
}

void use_listed_tests(Reader& reader, const Path& list, std::size_t stored) {
    std::vector<TestCase>& tests = reader.rules.tests;
    if (stored > 0) {
        reader.note(fmt::format("input/ is passed over: it has {}, but gen/{} lists {}",
                                count_of(stored, "test"), list.filename().string(), tests.size()));
    }
    if (std::ranges::any_of(tests,
                            [](const TestCase& test) { return test.input.empty() && !test.generator; }))
        reader.error(list, "there is no gen/generator.* to make these tests, and input/ does not hold them");
    for (std::size_t i = 0; i < tests.size() && !reader.rules.reference && reader.rules.needs_answers();
         ++i) {
        if (!tests[i].generator && is_file(stored_file(reader, "output", i)))
            tests[i].answer = stored_file(reader, "output", i);
    }
}

void check_answers(Reader& reader) {
    const Rules& rules = reader.rules;
    for (std::size_t i = 0; i < rules.tests.size() && rules.needs_answers() && !rules.reference; ++i) {
        if (!rules.tests[i].answer.empty()) continue;
        return reader.error(
            fmt::format("test {} has no output/output{}.txt, and there is no sol/solution.* to make it",
                        rules.tests[i].name, i));
    }
}

}  // namespace

bool read_tests(Reader& reader, const Settings& settings) {
    Rules& rules = reader.rules;
    NodeReader& nodes = settings.nodes;
    const Node* stated = settings.is_for_cms ? settings.root.find("n_input") : nullptr;
    const auto stated_count = nodes.integer(stated, 1, max_tests);
    const std::size_t stored = count_stored_inputs(reader);
    TestList list(reader);
    const Path file = read_list(reader, settings, list);
    if (!reader.errors.empty()) return false;

    const bool is_listed = !rules.tests.empty();
    const std::size_t count =
        is_listed ? rules.tests.size() : static_cast<std::size_t>(stated_count.value_or(stored));
    if (stated_count && static_cast<std::size_t>(*stated_count) != count)
        nodes.error(*stated, fmt::format("gen/{} lists {}, not {}", file.filename().string(),
                                         count_of(count, "test"), *stated_count));
    if (!is_listed && count > stored)
        nodes.error(*stated,
                    fmt::format("there is no input/input{}.txt, and no list of tests in gen/", stored));
    if (!is_listed && !file.empty() && !settings.states_scores())
        reader.warn(file, "it lists no tests, so those in input/ are judged");
    if (count == 0) reader.error("gen/ lists no tests, and there is no input/input0.txt");
    for (std::size_t i = 0; !is_listed && i < count; ++i)
        list.add_generated({display_path(reader.root / "input")}, {}, {});
    const bool has_subtasks = !rules.subtasks.empty();
    if (!has_subtasks) {
        rules.subtasks = {subtask_of_all(rules.tests.size())};
        validate_by_number(reader, list);
    }
    list.finish();
    if (!reader.errors.empty()) return false;

    if (!is_listed || stored == count) {
        use_stored_tests(reader, file);
    } else {
        use_listed_tests(reader, file, stored);
    }
    check_answers(reader);
    return has_subtasks;
}

}  // namespace grader::formats::cms
