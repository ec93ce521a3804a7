#include "formats/folders/plain_folder.hpp"

#include <set>

#include "base/printable.hpp"
#include "formats/config/problem.hpp"
#include "formats/folders/foreign_packages.hpp"
#include "formats/folders/test_folder.hpp"
#include "formats/judges/judges.hpp"
#include "formats/package.hpp"
#include "formats/syntax/json_file.hpp"

namespace grader::formats {

Problem empty_problem(const Path& folder, const Surroundings& around) {
    return {.name = folder.filename(),
            .rules = {.include_folders = around.include_folders},
            .origin = {.defined_at = {display_path(folder)}, .folder = folder, .test_folder = folder}};
}

bool has_own_rules(const Path& folder) {
    return is_package(folder) || hydro_settings_in(folder) || is_file(folder / "init.yml");
}

Problem load_folder(const Path& folder, const Surroundings& around, Diagnostics& errors) {
    const auto settings = hydro_settings_in(folder);
    // Hydro's export has a problem.yaml too, but not Kattis's data/.
    const bool is_hydro_export = settings && is_file(folder / "problem.yaml") && !is_folder(folder / "data");
    if (is_package(folder) && !is_hydro_export) return load_package(folder, around.languages, errors);
    Problem problem = empty_problem(folder, around);
    if (settings) {
        load_hydro(problem, *settings, around, errors);
    } else if (is_file(folder / "init.yml")) {
        load_dmoj(problem, around, errors);
    } else {
        const std::vector<Path> files = list_test_files(folder, Naming::any, errors, &problem.origin.notes);
        if (!are_plain_tests(folder, files, errors)) return problem;
        problem.rules.tests = pair_tests(folder, files, Naming::any, errors);
        for (TestCase& test : problem.rules.tests)
            test.is_sample = lowercase(test.name).starts_with("sample");
        problem.rules.subtasks = subtasks_by_folder(problem.rules.tests);
        note_unused_files(problem, folder, files, around.languages);
    }
    apply_folder_settings(problem, folder, around, errors);
    if (problem.rules.tests.size() > max_tests)
        errors.push_back(
            {problem.origin.defined_at, "more than the limit of " + count_of(max_tests, "test")});
    return problem;
}

void apply_folder_settings(Problem& problem, const Path& folder, const Surroundings& around,
                           Diagnostics& errors) {
    const Path file = folder / folder_settings_name;
    auto root = is_file(file) ? read_json(file, errors) : std::nullopt;
    if (!root) return;
    NodeReader reader(file, errors);
    const Strings own_keys{"url", "interactive"};
    Strings keys{"title",      "time_limit_ms", "memory_limit_mib", "output_limit_mib",
                 "input_file", "output_file",   "checker",          "interactor"};
    append(keys, own_keys);
    if (!reader.object(*root, keys)) return;
    const bool is_interactive = reader.boolean(root->find("interactive")).value_or(false);
    std::erase_if(root->items, [&](const Node& member) {
        return contains(own_keys, member.key) || !contains(keys, member.key);
    });
    root->key = folder_settings_name;
    const Problem stated =
        read_problem(reader, *root, {.root = folder, .languages = around.languages}, errors);

    Rules& rules = problem.rules;
    const auto is_stated = [&](const char* key) { return root->find(key) != nullptr; };
    if (is_stated("title")) problem.title = stated.title;
    const Limits& limits = stated.rules.limits;
    rules.replace_limits({is_stated("time_limit_ms") ? limits.time : 0,
                          is_stated("memory_limit_mib") ? limits.memory : 0,
                          is_stated("output_limit_mib") ? limits.output : 0});
    if (is_stated("input_file") || is_stated("output_file") || is_stated("interactor"))
        rules.task = stated.rules.task;
    if (is_stated("checker")) rules.replace_checker(stated.rules.comparison, stated.rules.checkers);
    for (Checker& checker : rules.checkers) append(checker.program.include_folders, around.include_folders);
    if (auto* task = std::get_if<Interactive>(&rules.task))
        append(task->interactor.program.include_folders, around.include_folders);
    // The folder may have been downloaded.
    rules.confines_tools = rules.confines_tools || !rules.judging_programs().empty();
    problem.origin.defined_at = {display_path(file)};
    if (is_interactive && rules.interactor() == nullptr) leave_to_interactor(problem);
}

void leave_to_interactor(Problem& problem) {
    for (TestCase& test : problem.rules.tests) test.answer.clear();
    problem.origin.notes.emplace_back(
        "it is interactive, so a verdict needs --interactor FILE; grader exec plays it by hand");
}

void note_unused_files(Problem& problem, const Path& folder, const std::vector<Path>& files,
                       const Languages& languages) {
    std::set<std::string> used;
    for (const TestCase& test : problem.rules.tests) used.insert({test.input, test.answer});
    Strings others;
    for (const Path& file : files) {
        if (used.contains(file) || lowercase_extension(file) == ".md" ||
            file.filename() == folder_settings_name || language_of(languages, file) != nullptr)
            continue;
        others.push_back(file.lexically_relative(folder));
    }
    if (!others.empty())
        problem.origin.notes.push_back("not taken for tests: " + clip(join(others, ", "), 200));
}

}  // namespace grader::formats
