#include "formats/package.hpp"

#include <set>
#include <tuple>

#include "base/interrupt.hpp"
#include "base/printable.hpp"
#include "formats/syntax/node.hpp"

namespace grader::formats {
namespace {

Verdicts widened(Verdicts verdicts) {
    if (contains(verdicts, Verdict::AC)) verdicts.push_back(Verdict::PC);
    if (contains(verdicts, Verdict::RE) && !contains(verdicts, Verdict::MLE))
        append(verdicts, {Verdict::MLE, Verdict::OLE});
    return verdicts;
}

// A package's files are someone else's choice, and must not be links to the user's own.
void check_tests(const Problem& problem, Diagnostics& errors) {
    for (const TestCase& test : problem.rules.tests) {
        throw_if_interrupted();
        if (errors.size() >= max_diagnostics) return;
        auto [files, litter, unlistable] =
            test.files_folder.empty() ? Listing{} : walk_folder(test.files_folder);
        append(errors, unlistable);
        append(files, {test.input, test.answer});
        for (const Path& file : files) {
            if (file.empty()) continue;
            auto reason = why_unreadable(file, max_test_size);
            if (!reason && !is_within(real_path(file), problem.origin.folder))
                reason = "it lies outside the package";
            if (reason) errors.push_back({{display_path(file)}, *reason});
        }
    }
}

// `grader export` ships a built-in comparison behind an adapter. One that can tell an output from its cleaned
// form must get it as it was written.
bool is_strict_exported_comparison(const Program& checker) {
    const Path adapter = is_folder(checker.file) ? checker.file / "adapter.c"
                                                 : checker.file.parent_path() / "src/grader-adapter.h";
    const std::string text = why_unreadable(adapter, max_source_size) ? "" : read_file(adapter);
    return text.find("{ADAPTER_COMPARISON, 0,") != std::string::npos &&
           (text.find(R"({"bytes")") != std::string::npos || text.find(R"(-lines")") != std::string::npos);
}

bool is_tps_task(const Path& folder) {
    return is_file(folder / "problem.json") &&
           (is_file(folder / "subtasks.json") || is_file(folder / "gen/data"));
}

}  // namespace

bool is_package(const Path& folder) {
    return is_kattis_package(folder) || is_file(folder / "problem.xml") || is_file(folder / "info.toml") ||
           !cms_settings_file(folder).empty() || is_tps_task(folder);
}

Problem load_package(const Path& folder, Languages& languages, Diagnostics& errors) {
    Problem problem{
        .name = folder.filename(),
        .rules = {.confines_tools = true},
        .origin = {.kind = Origin::Kind::package, .defined_at = {display_path(folder)}, .folder = folder}};
    // Without problem.yaml, the signs of a Kattis package are the weakest.
    const bool may_be_other = !is_file(folder / "problem.yaml");
    if (is_file(folder / "problem.xml")) {
        load_polygon(problem, languages, errors);
    } else if (may_be_other && is_file(folder / "info.toml")) {
        load_library_checker(problem, languages, errors);
    } else if (may_be_other && !cms_settings_file(folder).empty()) {
        load_cms(problem, languages, errors);
    } else if (may_be_other && is_tps_task(folder)) {
        load_tps(problem, languages, errors);
    } else {
        load_kattis(problem, languages, errors);
    }
    if (problem.rules.tests.size() > max_tests)
        errors.push_back(
            {problem.origin.defined_at, "more than the limit of " + count_of(max_tests, "test")});
    for (Checker& checker : problem.rules.checkers)
        checker.takes_own_bytes = is_strict_exported_comparison(checker.program);
    if (errors.empty()) check_tests(problem, errors);
    // Settings that several tests or solutions share are read once for each.
    std::set<std::tuple<std::string, int, std::string>> seen;
    std::erase_if(problem.origin.warnings, [&](const Diagnostic& warning) {
        return !seen.emplace(warning.place.file, warning.place.line, warning.message).second;
    });
    return problem;
}

bool has_room_for(const Problem& problem, std::size_t programs, Diagnostics& errors) {
    if (programs <= max_programs && programs * problem.rules.tests.size() <= max_expected_results)
        return true;
    errors.push_back({problem.origin.defined_at, "more than the limit of " +
                                                     count_of(max_programs, "program") + ", or of " +
                                                     count_of(max_expected_results, "expected result")});
    return false;
}

void warn(Problem& problem, const Path& path, const std::string& message) {
    if (problem.origin.warnings.size() < max_diagnostics)
        problem.origin.warnings.push_back({{display_path(path)}, message});
}

Program package_program(const Problem& problem, const Path& file, const std::string& language,
                        const Languages& languages, Diagnostics& errors) {
    throw_if_interrupted();
    Program program = make_program(file.lexically_relative(problem.origin.folder), file.lexically_normal(),
                                   language, problem, languages);
    if (program.language.empty())
        program.language = file.has_extension() ? file.extension().string().substr(1) : "unknown";
    program.boundary = problem.origin.folder;
    if (is_folder(file) && is_within(real_path(file), problem.origin.folder))
        append(errors, walk_folder(file).errors);
    auto reason = is_folder(file) ? std::nullopt : why_unreadable(file, max_source_size);
    if (!reason && !is_within(real_path(file), problem.origin.folder)) reason = "it lies outside the package";
    if (reason) errors.push_back({{display_path(file)}, *reason});
    return program;
}

TestRule rule_for(Indexes tests, const Verdicts& permitted, const Verdicts& required) {
    return {.tests = std::move(tests), .permitted = widened(permitted), .required = widened(required)};
}

}  // namespace grader::formats
