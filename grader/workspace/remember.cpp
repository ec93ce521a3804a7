#include "workspace/remember.hpp"

#include <nlohmann/json.hpp>

#include "formats/folders/plain_folder.hpp"
#include "workspace/config_edit.hpp"
#include "workspace/saving.hpp"

namespace grader::workspace {
namespace {

using Settings = nlohmann::ordered_json;

std::string path_from(const Path& folder, const Path& file) {
    // With a slash, it cannot be taken for a spec's text or a built-in checker.
    const std::string path = absolute_path(file).lexically_relative(real_path(folder));
    return contains(path, '/') ? path : "./" + path;
}

Settings setting_of(const Checker& checker, const Path& folder) {
    const std::string file = path_from(folder, checker.program.file);
    if (checker.protocol == Protocol::testlib) return file;
    return {{"file", file}, {"protocol", checker.protocol == Protocol::kattis ? "kattis" : "cms"}};
}

Settings settings_given(const Problem& problem, const Request& request, const std::string& spec,
                        bool has_generator) {
    const Path& folder = problem.origin.test_folder;
    const Rules& rules = problem.rules;
    Settings settings = Settings::object();
    if (request.time_limit_ms > 0) settings["time_limit_ms"] = request.time_limit_ms;
    if (request.memory_limit_mib > 0) settings["memory_limit_mib"] = request.memory_limit_mib;
    if (!request.input_file.empty()) settings["input_file"] = request.input_file;
    if (!request.output_file.empty()) settings["output_file"] = request.output_file;
    if (!request.checker.empty())
        settings["checker"] =
            rules.checkers.empty() ? Settings(request.checker) : setting_of(rules.checkers.front(), folder);
    if (!request.interactor.empty()) settings["interactor"] = setting_of(*rules.interactor(), folder);
    if (!request.reference.empty()) settings["reference"] = path_from(folder, request.reference);
    if (!spec.empty()) settings["spec"] = is_file(spec) ? path_from(folder, spec) : spec;
    if (has_generator) {
        const Invocation& generator = problem.authoring.stress_generators.front();
        settings["stress"].push_back(
            {{"generator", path_from(folder, generator.program.file)}, {"args", generator.arguments}});
    } else if (!spec.empty() && is_file(folder / formats::folder_settings_name)) {
        Diagnostics ignored;
        // --spec replaced them in this search, and so it does in later ones.
        if (formats::read_json(folder / formats::folder_settings_name, ignored)
                .value_or(formats::Node{})
                .has_key("stress"))
            settings["stress"] = Settings::array();
    }
    return settings;
}

}  // namespace

void require_own_settings(const Workspace& workspace, const Request& request) {
    if (workspace.problems.size() != 1) refuse("--remember is for one problem; name its source");
    const Problem& problem = workspace.problems.front();
    if (problem.origin.kind != Origin::Kind::test_folder)
        refuse(
            "--remember is for a contest or a folder of tests; this problem has settings of its own to edit");
    require_test_folder(problem, request);
}

std::string remember(const Problem& problem, const Request& request, const std::string& spec,
                     bool has_generator) {
    const Settings settings = settings_given(problem, request, spec, has_generator);
    if (settings.empty()) return "There was no option to remember.";
    const FolderLock lock = lock_workspace();
    const Path file = problem.origin.test_folder / formats::folder_settings_name;
    ConfigEdit edit(file, "{\n}\n");
    Strings keys;
    for (const auto& [key, value] : settings.items()) {
        edit.set(key, value.dump(-1, ' ', false, Settings::error_handler_t::replace));
        keys.push_back(key);
    }
    UserFiles files;
    edit.stage(files);
    refuse_if_any(files.commit());
    return "Remembered in " + display_path(file) + ": " + join(keys, ", ") + ".";
}

}  // namespace grader::workspace
