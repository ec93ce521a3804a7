// What only `verify` uses: tests of the validators and the checker, and waivers.
#include <algorithm>

#include "formats/config/problem.hpp"

namespace grader::formats {
namespace {

// NAME.out has NAME.in and NAME.ans beside it, or is called after one of the problem's tests.
void find_input_and_answer(EntryReader& reader, ProgramTest& own) {
    const Path input = Path(own.output).replace_extension(".in");
    if (has_entry(input)) {
        own.test.input = input;
        own.test.answer = Path(input).replace_extension(".ans");
        return;
    }
    const std::vector<TestCase>& tests = reader.rules.tests;
    for (const std::string& name : {own.test.name, Path(own.test.name).replace_extension().string()}) {
        const auto found = std::ranges::find(tests, name, &TestCase::name);
        if (found == tests.end()) continue;
        own.borrowed = static_cast<std::size_t>(found - tests.begin());
        return;
    }
    add_diagnostic(reader.errors, {{display_path(own.output)},
                                   "call it TEST.out or TEST.ANYTHING.out after one of the tests, or put its "
                                   "own .in and .ans beside it"});
}

}  // namespace

void read_program_tests(EntryReader& reader) {
    Authoring& authoring = reader.problem.authoring;
    if (!is_file_name(reader.problem.name)) return;
    for (std::size_t kind = 0; kind < std::size(ProgramTest::folders); ++kind) {
        const Path folder =
            reader.workspace.root / "checkers" / reader.problem.name / ProgramTest::folders[kind];
        for (const Path& file : list_files(folder)) {
            ProgramTest own{static_cast<ProgramTest::Kind>(kind), authoring.stress_settings};
            const bool is_input = own.kind == ProgramTest::Kind::invalid_input;
            if (file.extension() != (is_input ? ".in" : ".out")) continue;
            own.test.name = file.lexically_relative(folder).replace_extension();
            (is_input ? own.test.input : own.output) = file;
            if (!is_input) find_input_and_answer(reader, own);
            for (const Path& part : {own.test.input, own.test.answer, own.output}) {
                if (const auto reason = part.empty() ? std::nullopt : why_unreadable(part, max_test_size))
                    add_diagnostic(reader.errors, {{display_path(part)}, *reason});
            }
            authoring.program_tests.push_back(std::move(own));
        }
    }
}

void read_waivers(EntryReader& reader) {
    for (const Node& node : reader.list(reader.entry.find("waive"))) {
        if (!reader.object(node, {"kind", "about", "reason"})) continue;
        const auto reason = reader.string(reader.required(node, "reason"));
        const Waiver waiver{reader.string(reader.required(node, "kind")).value_or(""),
                            reader.string(node.find("about")).value_or(""), reason.value_or(""),
                            reader.place_of(node)};
        if (reason && trim(*reason).empty()) reader.error(node["reason"], "a waiver needs a reason");
        if (contains(Strings{"unreadable", "broken-program", "invalid-input"}, waiver.kind))
            reader.error(node["kind"],
                         waiver.kind + " cannot be waived, since it keeps tests from being judged");
        reader.problem.authoring.waivers.push_back(waiver);
    }
}

}  // namespace grader::formats
