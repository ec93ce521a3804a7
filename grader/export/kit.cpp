#include "export/kit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sources/sources.hpp"

namespace grader::exporting {
namespace {

using KitJson = nlohmann::ordered_json;

// An attachment at the top takes the place of a file of the same name.
std::string public_path(const Draft& draft, const std::string& folder, const std::string& name) {
    return contains_by(draft.problem.authoring.attachments, &Path::filename, name) ? name
                                                                                   : folder + "/" + name;
}

std::string add_judging_program(Draft& draft, const std::string& role, const Program& program) {
    std::string attached = program.file.filename();
    if (public_path(draft, role, attached) == attached) return attached;
    const auto portable = portable_tool(draft, program);
    if (!portable) return "";
    for (const auto& [name, text] : portable->files) draft.add_text(Path(role) / name, text);
    return Path(role) / portable->own;
}

KitJson checker_json(Draft& draft, const std::string& role, const Checker& checker) {
    constexpr const char* protocols[] = {"testlib", "kattis", "cms"};
    return {{"file", add_judging_program(draft, role, checker.program)},
            {"protocol", protocols[static_cast<int>(checker.protocol)]},
            {"max_score", checker.max_score}};
}

void add_task_keys(Draft& draft, KitJson& entry) {
    const Rules& rules = draft.rules;
    if (const auto* task = std::get_if<Communication>(&rules.task)) {
        entry["manager"] = {{"file", add_judging_program(draft, "manager", task->manager.program)},
                            {"processes", task->processes},
                            {"io", task->uses_fifos ? "fifo" : "stdio"}};
        return;
    }
    entry["checker"] = rules.checkers.empty() ? KitJson(name_of(rules.comparison))
                                              : checker_json(draft, "checker", rules.checkers.front());
    if (const Checker* interactor = rules.interactor())
        entry["interactor"] = checker_json(draft, "interactor", *interactor);
    if (const auto* batch = std::get_if<Batch>(&rules.task)) {
        if (!batch->input_file.empty()) entry["input_file"] = batch->input_file;
        if (!batch->output_file.empty()) entry["output_file"] = batch->output_file;
    }
    if (rules.is_output_only()) entry["output_only"] = true;
    if (rules.max_passes > 1) entry["passes"] = rules.max_passes;
}

// What a stub includes or imports is found beside it, and is not listed.
void add_stub_keys(const Draft& draft, const std::vector<Portable>& stubs, KitJson& entry) {
    std::set<Path> listed;
    for (const Portable& portable : stubs) {
        const std::string& language = portable.language.name;
        const auto path_of = [&](const Path& original) {
            const auto* file = find_by(
                portable.originals, [](const auto& one) { return one.second; }, original);
            return file != nullptr ? public_path(draft, language, file->first) : "";
        };
        for (const Path& extra : draft.rules.extra_sources) {
            if (!path_of(extra).empty() && listed.insert(extra).second)
                entry["extra_sources"].push_back(path_of(extra));
        }
        if (!draft.rules.stubs.contains(language)) continue;
        const Stub& stub = draft.rules.stubs.at(language);
        entry["stubs"][language]["files"] = transformed(stub.files, path_of);
        if (!stub.module.empty()) entry["stubs"][language]["module"] = stub.module;
    }
}

void add_include_folders(Draft& draft, KitJson& entry) {
    UniqueNames names;
    for (const Path& folder : draft.rules.include_folders) {
        if (!is_within(folder, draft.problem.origin.folder)) {
            draft.warn("the headers in " + display_path(folder) +
                       " are left out, since they lie outside the workspace");
            continue;
        }
        const std::string own = names.take("include");
        // The folder may be the whole workspace, with the headers of its solutions and generators.
        const auto is_for_students = [&](const Path& file) {
            return sources::is_header(file) &&
                   std::ranges::none_of(draft.problem.origin.own_folders, [&](const Path& setters) {
                       return is_within(file, setters.parent_path()) &&
                              !is_within(folder, setters.parent_path());
                   });
        };
        const std::vector<Path> headers = filtered(list_files(folder), is_for_students);
        for (const Path& file : headers)
            draft.add(own / file.lexically_relative(folder), {Data::from_file(file)});
        if (!headers.empty()) entry["include_dirs"].push_back(own);
    }
}

// Only a subtask can say how its tests are checked. The points are not the teacher's, since tests are
// missing.
void add_subtask_keys(const Draft& draft, const std::map<std::size_t, std::string>& test_names,
                      KitJson& entry) {
    std::map<KitJson, Strings> by_checking;
    for (const auto& [index, name] : test_names) {
        const TestCase& test = draft.rules.tests[index];
        KitJson checking = KitJson::object();
        if (!test.checker_arguments.empty()) checking["checker_args"] = test.checker_arguments;
        if (test.threshold) checking["threshold"] = *test.threshold;
        add_new(by_checking[checking], name);
    }
    if (by_checking.size() == 1 && by_checking.begin()->first.empty()) return;
    for (const auto& [checking, tests] : by_checking) {
        KitJson subtask{{"name", fmt::format("part-{}", entry["subtasks"].size() + 1)},
                        {"points", 100 / by_checking.size()},
                        {"tests", tests}};
        subtask.update(checking);
        entry["subtasks"].push_back(subtask);
    }
}

// The keys that turn a built-in language, or none, into this one.
KitJson language_keys(const Language& own, const Language& usual) {
    KitJson keys = KitJson::object();
    const auto state = [&](const char* key, const auto& part) {
        if (std::invoke(part, own) != std::invoke(part, usual)) keys[key] = std::invoke(part, own);
    };
    state("extensions", &Language::extensions);
    state("flags", &Language::flags);
    state("compile", &Language::compile);
    state("run", &Language::run);
    state("time_multiplier", &Language::time_multiplier);
    state("extra_time_ms", [](const Language& one) { return one.extra_time / millisecond; });
    state("extra_memory_mib", [](const Language& one) { return one.extra_memory / mib; });
    state("compile_time_limit_ms", [](const Language& one) { return one.compile_time_limit / millisecond; });
    for (const std::string& setting : own.environment) {
        const std::size_t equals = setting.find('=');
        if (!contains(usual.environment, setting))
            keys["environment"][setting.substr(0, equals)] = setting.substr(equals + 1);
    }
    for (const std::string& path : own.read_paths) {
        if (!contains(usual.read_paths, path)) keys["read_paths"].push_back(path);
    }
    return keys;
}

void add_language_keys(const Languages& languages, KitJson& config) {
    const Languages builtin = builtin_languages();
    // One that states its extensions goes before all that were read earlier.
    for (auto own = languages.rbegin(); own != languages.rend(); ++own) {
        const Language* usual = language_named(builtin, own->name);
        KitJson keys = language_keys(*own, usual != nullptr ? *usual : Language{});
        const auto has_taken = [&](const std::string& extension) {
            const Language* owner = language_of(builtin, "a" + extension);
            return language_of(languages, "a" + extension) == &*own && owner != usual;
        };
        if (std::ranges::any_of(own->extensions, has_taken)) keys["extensions"] = own->extensions;
        if (!keys.empty()) config["languages"][own->name] = keys;
    }
    if (!languages.front().encoding.empty()) config["source_encoding"] = languages.front().encoding;
}

}  // namespace

bool can_be_a_kit(const Draft& draft) {
    const auto is_hidden = [](const TestCase& test) { return !test.is_sample; };
    return !draft.problem.origin.is_package() &&
           !(draft.rules.is_output_only() && std::ranges::any_of(draft.rules.tests, is_hidden));
}

void add_kit_config(Draft& draft, const std::map<std::size_t, std::string>& test_names,
                    const std::vector<Portable>& stubs) {
    const Rules& rules = draft.rules;
    KitJson entry{{"testdata", "tests"},
                  {"samples", {"*"}},
                  {"time_limit_ms", rules.limits.time / millisecond},
                  {"memory_limit_mib", rules.limits.memory / mib},
                  {"output_limit_mib", rules.limits.output / mib},
                  {"tool_time_limit_ms", rules.tool_time_limit / millisecond}};
    if (!rules.allowed_languages.empty()) entry["languages"] = rules.allowed_languages;
    add_task_keys(draft, entry);
    add_stub_keys(draft, stubs, entry);
    add_include_folders(draft, entry);
    add_subtask_keys(draft, test_names, entry);
    KitJson config{{"version", 1}};
    add_language_keys(draft.languages, config);
    config["problems"]
          [draft.problem.origin.is_config() ? draft.problem.name : plain_name(draft.problem.name)] = entry;
    draft.add_text("config.json", config.dump(2, ' ', false, KitJson::error_handler_t::replace) + "\n");
}

}  // namespace grader::exporting
