#include "formats/folders/plain_folder.hpp"

#include <set>

#include "formats/config/problem.hpp"
#include "formats/folders/foreign_packages.hpp"
#include "formats/folders/test_folder.hpp"

namespace grader::formats {

bool load_plain_tests(PackageReader& folder) {
    const std::vector<Path> files =
        list_test_files(folder.root, Naming::any, folder.errors, &folder.problem.origin.notes);
    if (!are_plain_tests(folder.root, files, folder.errors)) return false;
    folder.rules.tests = pair_tests(folder.root, files, Naming::any, folder.errors);
    settle_plain_tests(folder.problem, files, folder.languages);
    return true;
}

void load_inputs(PackageReader& folder) {
    std::vector<Path> files =
        list_test_files(folder.root, Naming::any, folder.errors, &folder.problem.origin.notes);
    std::erase(files, folder.root / folder_settings_name);
    const auto stem_of = [&](const Path& file) {
        return file.lexically_relative(folder.root).replace_extension();
    };
    const std::vector<Path> stems = transformed(files, stem_of);
    const bool stems_differ = std::set(stems.begin(), stems.end()).size() == stems.size();
    for (const Path& file : files) {
        if (const auto reason = why_unreadable(file, max_test_size))
            folder.errors.push_back({{display_path(file)}, *reason});
        folder.rules.tests.push_back(
            {.name = stems_differ ? stem_of(file) : file.lexically_relative(folder.root), .input = file});
    }
    sort_tests(folder.rules.tests);
    folder.rules.subtasks = {subtask_of_all(files.size())};
}

void apply_folder_settings(Problem& problem, const Path& folder, const Surroundings& around,
                           Diagnostics& errors) {
    const Path file = folder / folder_settings_name;
    auto root = is_file(file) ? read_json(file, errors) : std::nullopt;
    if (!root) return;
    NodeReader reader(file, errors);
    const Strings own_keys{"url", "interactive"};
    Strings keys{"title",           "time_limit_ms", "memory_limit_mib", "output_limit_mib",
                 "input_file",      "output_file",   "checker",          "interactor",
                 "several_answers", "spec",          "reference",        "stress"};
    append(keys, own_keys);
    if (!reader.object(*root, keys)) return;
    const bool is_interactive = reader.boolean(root->find("interactive")).value_or(false);
    std::erase_if(root->items, [&](const Node& member) {
        return contains(own_keys, member.key) || !contains(keys, member.key);
    });
    root->key = folder_settings_name;
    const Problem stated = read_problem(reader, *root, {.root = folder, .languages = around.languages});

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
    rules.has_several_answers = stated.rules.has_several_answers;
    if (is_stated("reference")) rules.reference = stated.rules.reference;
    if (is_stated("stress")) problem.authoring.stress_generators = stated.authoring.stress_generators;
    if (is_stated("spec")) {
        problem.authoring.search_spec = stated.authoring.spec;
        problem.origin.spec_at = stated.origin.spec_at;
    }
    for (Invocation& generator : problem.authoring.stress_generators)
        append(generator.program.include_folders, around.include_folders);
    for (Checker& checker : rules.checkers) append(checker.program.include_folders, around.include_folders);
    if (auto* task = std::get_if<Interactive>(&rules.task))
        append(task->interactor.program.include_folders, around.include_folders);
    // The folder may have been downloaded.
    rules.confines_tools = rules.confines_tools || !rules.judging_programs().empty() || is_stated("stress");
    problem.origin.defined_at = {display_path(file)};
    if (is_interactive && rules.interactor() == nullptr) leave_to_interactor(problem);
}

void leave_to_interactor(Problem& problem) {
    for (TestCase& test : problem.rules.tests) {
        test.answer.clear();
        problem.origin.missing_answers[test.name] = {
            problem.origin.defined_at,
            "test " + test.name +
                " is interactive, so a verdict needs --interactor FILE; grader exec plays it by hand"};
    }
    problem.rules.reference.reset();
}

void settle_plain_tests(Problem& problem, const std::vector<Path>& files, const Languages& languages) {
    for (TestCase& test : problem.rules.tests) {
        if (lowercase(test.name).starts_with("sample")) mark_as_sample(test);
    }
    problem.rules.subtasks = subtasks_by_folder(problem.rules.tests);
    note_unused_files(problem, problem.origin.folder, files, languages);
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
