// Checks of the tests themselves.
#include <fmt/format.h>

#include <map>
#include <set>
#include <tuple>

#include "judge/check.hpp"
#include "model/statement_files.hpp"
#include "workflow/verify/audit.hpp"

namespace grader::workflow {
namespace {

std::set<Path> files_in_use(const Problem& problem, const Languages& languages) {
    std::vector<Path> used = problem.rules.extra_sources;
    for (const Program* program : programs_of(problem)) {
        for (const auto& file : files_of(*program, languages, sources::Author::setter))
            used.push_back(file.original);
    }
    for (const auto& [language, stub] : problem.rules.stubs) append(used, stub.files);
    append(used, problem.authoring.statements);
    append(used, problem.authoring.attachments);
    for (const Solution& solution : problem.authoring.solutions) {
        if (solution.program.language == answers_language) append(used, list_files(solution.program.file));
    }
    for (const TestCase& test : problem.rules.tests)
        append(used, {test.input, test.answer, written_dialogue(problem, test)});
    for (const ProgramTest& own : problem.authoring.program_tests)
        append(used, {own.test.input, own.test.answer, own.output});
    used.emplace_back(problem.origin.spec_at.file);
    used = transformed(used, real_path);
    return {used.begin(), used.end()};
}

}  // namespace

void check_hand_written_answers(Audit& audit) {
    const Problem& problem = audit.problem;
    if (!problem.rules.reference || problem.rules.is_checked_while_running()) return;
    const auto check_one = [&](Worker& worker, std::size_t index, Findings& findings) {
        TestCase unanswered = problem.rules.tests[index];
        const Path written = std::exchange(unanswered.answer, {});
        if (written.empty() && !std::exchange(unanswered.data_source.answer_text, std::nullopt)) return;
        unanswered.data_source.answer_file.clear();
        Diagnostics errors;
        const auto own = make_answer(worker, problem, unanswered, audit.input(index), errors);
        for (const Diagnostic& error : errors) findings.error("broken-program", error, "Mend the reference.");
        if (!own) return;
        const Data& input = audit.input(index).data;
        const auto check_of = [&](const judge::CleanText& output) {
            return check_output(worker, problem.rules, {unanswered, input, audit.answer(index).data},
                                output.content.data);
        };
        // A package's accepted solutions need not have the full score.
        const auto agrees = [&](const judge::Check& check) {
            return check.verdict == Verdict::AC || (check.accepts() && problem.origin.is_package());
        };
        const judge::Check check = check_of(*own);
        if (agrees(check)) return;
        if (lacks_last_newline(input)) {
            const Data completed = with_last_newline(input);
            const auto again =
                make_answer(worker, problem, unanswered, {completed, digest_of(completed)}, errors);
            if (again && agrees(check_of(*again))) return;
        }
        findings.error("wrong-answer-file",
                       {{written.empty() ? "" : display_path(written), static_cast<int>(check.expected.line)},
                        "the reference contradicts the answer of test " + unanswered.name,
                        check.message},
                       "Work the test out by hand, then mend the answer or the reference.");
    };
    audit.for_each("Checking answers", audit.tests, check_one);
}

void check_encodings(Audit& audit) {
    for (const std::size_t index : audit.tests) {
        const TestCase& test = audit.problem.rules.tests[index];
        const PreparedTest& prepared = *audit.prepared.tests[index];
        for (auto [file, repairs] : {std::pair{judge::place_of(test).file, prepared.input.repairs},
                                     {display_path(test.answer), prepared.answer.repairs}}) {
            if (audit.problem.rules.compares_bytes(test)) repairs.last_newline = false;  // that is meant
            if (!repairs.any()) continue;
            audit.findings.warn(
                "unclean-file", {{file}, fmt::format("test {} has {}", test.name, repairs.describe())},
                "This grader allows for it, but other judges may not. Save it as UTF-8 with LF line ends.");
        }
    }
}

void check_duplicates(Audit& audit) {
    std::map<std::tuple<Digest, Strings, Digest>, std::size_t> first_with;
    std::set<std::string> names;
    std::set<Path> files;
    for (const std::size_t index : audit.tests) {
        const TestCase& test = audit.problem.rules.tests[index];
        if (test.data_source.is_repeat) continue;
        // TEST@SUBTASK is a copy on purpose.
        if (!names.insert(name_of_original(test)).second) continue;
        // A link is how a package puts one test into several groups.
        if (audit.problem.origin.is_package() && !test.input.empty() &&
            !files.insert(real_path(test.input)).second)
            continue;
        const auto [first, is_new] = first_with.try_emplace(
            {audit.input(index).digest, test.solution_arguments, digest_of_path(test.files_folder)}, index);
        if (is_new) continue;
        audit.findings.warn(
            "duplicate-test",
            {judge::place_of(test), fmt::format("test {} is a duplicate: it has the same input as {}",
                                                test.name, audit.problem.rules.tests[first->second].name)},
            test.draw        ? "Draw fewer tests under this condition."
            : test.generator ? "Give the generator {seed}, or other arguments."
                             : "Remove one; a test can be in several subtasks.");
    }
}

void check_unused_files(Audit& audit) {
    const std::set<Path> used = files_in_use(audit.problem, audit.languages());
    for (const Path& folder : audit.problem.origin.own_folders) {
        for (const Path& file : list_files(folder)) {
            if (used.contains(real_path(file)) || lowercase_extension(file) == ".md") continue;
            audit.findings.warn("unused-file", {{display_path(file)}, "nothing uses " + display_path(file)},
                                "List it in config.json, or remove it.");
        }
    }
}

void check_determinism(Audit& audit) {
    const auto check_one = [&](Worker& worker, std::size_t index, Findings& findings) {
        const TestCase& test = audit.problem.rules.tests[index];
        if (!test.generator) return;
        const judge::ToolResult again = generate_test(worker, audit.problem.rules, test);
        Sha256 hash;
        clean_text(again.output, [&](std::string_view part) { hash.add(part); });
        if (!again.failed() && hash.finish() == audit.input(index).digest) return;
        findings.error(
            "nondeterministic-generator",
            {judge::place_of(test),
             fmt::format("the generator is not deterministic: test {} came out differently the second time",
                         test.name)},
            "Seed it from its arguments alone, never from the clock or the system.",
            judge::place_of(test).file);
    };
    audit.for_each("Generating again", audit.tests, check_one);
}

}  // namespace grader::workflow
