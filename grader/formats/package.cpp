#include "formats/package.hpp"

#include "formats/folders/plain_folder.hpp"

namespace grader::formats {
namespace {

// A package's files are someone else's choice, and must not be links to the user's own.
void check_test_files(PackageReader& package) {
    for (const TestCase& test : package.rules.tests) {
        if (!package.goes_on()) return;
        auto [files, litter, unlistable] =
            test.files_folder.empty() ? Listing{} : walk_folder(test.files_folder);
        append(package.errors, unlistable);
        append(files, {test.input, test.answer});
        for (const Path& file : files) {
            if (!file.empty()) package.check_file(file);
        }
    }
}

// `grader export` ships a built-in comparison behind an adapter. One that can tell an output from its cleaned
// form must get it as it was written.
bool is_strict_exported_comparison(const Program& checker) {
    const Path adapter = is_folder(checker.file) ? checker.file / "adapter.c"
                                                 : checker.file.parent_path() / "src/grader-adapter.h";
    return file_mentions(adapter, {"{ADAPTER_COMPARISON, 0,"}) &&
           file_mentions(adapter, {R"({"bytes")", R"(-lines")"});
}

using Loader = void (*)(PackageReader&);

// Null if the folder is no package. Without problem.yaml, the signs of a Kattis package are the weakest.
Loader package_loader(const Path& folder) {
    const auto has = [&](const char* name) { return is_file(folder / name); };
    if (has("problem.xml")) return load_polygon;
    if (has("problem.yaml")) return load_kattis;
    if (has("info.toml")) return load_library_checker;
    if (!cms_settings_file(folder).empty()) return load_cms;
    if (has("problem.json") && (has("subtasks.json") || has("gen/data"))) return load_tps;
    return is_kattis_package(folder) ? load_kattis : nullptr;
}

}  // namespace

bool is_package(const Path& folder) {
    return package_loader(folder) != nullptr;
}

bool has_own_rules(const Path& folder) {
    return is_package(folder) || hydro_settings_in(folder) || is_file(folder / "init.yml");
}

Problem empty_problem(const Path& folder, const Surroundings& around) {
    return {.name = folder.filename(),
            .rules = {.include_folders = around.include_folders},
            .origin = {.defined_at = {display_path(folder)}, .folder = folder, .test_folder = folder}};
}

Problem load_folder(const Path& folder, const Surroundings& around, Diagnostics& errors) {
    Problem problem = empty_problem(folder, around);
    PackageReader package(problem, around, errors);
    const auto hydro = hydro_settings_in(folder);
    // Hydro's export has a problem.yaml too, but not Kattis's data/.
    const bool is_hydro_export = hydro && is_file(folder / "problem.yaml") && !is_folder(folder / "data");
    if (const Loader load = is_hydro_export ? nullptr : package_loader(folder)) {
        problem.rules = {.confines_tools = true};
        problem.origin.kind = Origin::Kind::package;
        problem.origin.test_folder.clear();
        load(package);
        for (Checker& checker : problem.rules.checkers)
            checker.takes_own_bytes = is_strict_exported_comparison(checker.program);
        if (errors.empty()) check_test_files(package);
    } else if (hydro) {
        load_hydro(package, *hydro);
    } else if (is_file(folder / "init.yml")) {
        load_dmoj(package);
    } else if (around.has_inputs_only) {
        load_inputs(package);
    } else if (!load_plain_tests(package)) {
        return problem;
    }
    if (!problem.origin.is_package()) apply_folder_settings(problem, folder, around, errors);
    if (errors.empty() && problem.rules.tests.size() > max_tests)
        package.error(over_limit(max_tests, "test"));
    return problem;
}

}  // namespace grader::formats
