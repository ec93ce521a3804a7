#include "formats/config/config.hpp"

#include <algorithm>
#include <tuple>

#include "base/encoding.hpp"
#include "base/interrupt.hpp"
#include "formats/config/problem.hpp"
#include "formats/config/trust.hpp"

namespace grader::formats {
namespace {

const Strings language_keys{"extensions",       "flags",
                            "compile",          "run",
                            "environment",      "read_paths",
                            "time_multiplier",  "extra_time_ms",
                            "extra_memory_mib", "compile_time_limit_ms"};

const Strings default_keys{"time_limit_ms", "memory_limit_mib", "output_limit_mib", "tool_time_limit_ms",
                           "checker"};

// Counted before any test is made, so that a workspace which is too large is refused at once.
bool has_too_many_tests(const std::vector<Node>& problems, const Path& root) {
    if (problems.size() * max_tests <= max_workspace_tests) return false;
    std::map<Path, int> files_in;
    long double total = 0;
    for (const Node& problem : problems) {
        for (const Node& entry : problem["generate"].items)
            total += std::clamp<long double>(parse_decimal(entry["count"].text).value_or(1), 1, max_tests);
        const Node* stated = problem.find("testdata");
        const auto [known, is_new] = files_in.try_emplace(
            real_path(stated != nullptr ? root / stated->text : root / "testdata" / problem.key));
        for (const Path& file : is_new ? list_files(known->first, 4 * max_tests) : std::vector<Path>{})
            known->second += lowercase_extension(file) == ".in" ? 1 : 0;
        if ((total += known->second) > max_workspace_tests) return true;
    }
    return false;
}

// A default checker is for outputs, so it is not given to a problem whose solutions talk to a program.
Node with_defaults(Node problem, const Node& defaults) {
    for (const Node& setting : defaults.items) {
        const bool applies = contains(default_keys, setting.key) && problem.find(setting.key) == nullptr &&
                             (setting.key != "checker" || problem.find("interactor", "manager") == nullptr);
        if (applies) problem.items.insert(problem.items.begin(), setting);
    }
    return problem;
}

void read_workspace(NodeReader& reader, const Node& root, Workspace& workspace) {
    const Node* version = root.find("version");
    if (reader.integer(version, 1, 1'000'000).value_or(1) != 1) {
        return reader.error(*version,
                            "this grader reads version 1; version " + version->text + " needs a newer one");
    }
    if (!reader.object(root, {"version", "problems", "languages", "source_encoding", "title", "defaults",
                              "late", "adjustments", "$schema"}))
        return;
    workspace.title = reader.string(root.find("title")).value_or("");
    reader.object(root["defaults"], default_keys);
    workspace.late = read_late_policy(reader, root.find("late"));
    if (const auto name = reader.string(root.find("adjustments")))
        workspace.adjustments = workspace.root / *name;
    for (const Node& language : reader.members(root.find("languages"))) {
        read_language(reader, language, workspace.languages);
    }
    if (const auto name = reader.string(root.find("source_encoding"))) {
        if (!is_encoding(*name)) reader.wrong_kind(root["source_encoding"], encoding_examples);
        for (Language& language : workspace.languages) language.encoding = *name;
    }
    if (root.find("languages", "source_encoding") == nullptr) reader.required(root, "problems");
    const std::vector<Node>& problems = reader.members(root.find("problems"));
    if (has_too_many_tests(problems, workspace.root))
        return reader.error(*root.find("problems"),
                            over_limit(max_workspace_tests, "test") + " in all problems");
    for (const Node& problem : problems) {
        throw_if_interrupted();
        workspace.configured_names.push_back(problem.key);
        workspace.problems.push_back(
            read_problem(reader, with_defaults(problem, root["defaults"]), workspace));
    }
}

bool is_graders_config(const Path& file) {
    Diagnostics ignored;
    const auto root = read_json(file, ignored);
    if (!root) {
        const std::string text = read_settings_text(file, ignored).value_or("");
        return text.find("problems") != std::string::npos || text.find("\"languages\"") != std::string::npos;
    }
    const Node* problems = root->find("problems");
    if ((problems != nullptr && problems->kind == Node::Kind::object) ||
        root->find("source_encoding") != nullptr)
        return true;
    return std::ranges::any_of((*root)["languages"].items, [](const Node& language) {
        const auto is_stated = [&](const std::string& key) { return language.has_key(key); };
        return std::ranges::any_of(language_keys, is_stated) ||
               contains(names_of(builtin_languages()), language.key);
    });
}

}  // namespace

void read_language(NodeReader& reader, const Node& node, Languages& languages) {
    if (!reader.object(node, language_keys)) return;
    const Language* known = language_named(languages, node.key);
    if (known == nullptr && (node.find("extensions") == nullptr || node.find("run") == nullptr)) {
        return reader.key_error(node, R"(a new language needs "extensions" and "run")" +
                                          did_you_mean(node.key, names_of(languages)));
    }
    Language language = known != nullptr        ? *known
                        : node.key == "python2" ? python2_language()
                                                : Language{.name = node.key};
    for (const auto& [key, field] : {std::pair{"extensions", &language.extensions},
                                     {"flags", &language.flags},
                                     {"compile", &language.compile},
                                     {"run", &language.run}}) {
        if (const Node* value = node.find(key)) *field = reader.words(value);
    }
    if (language.run.empty()) reader.error(node, "\"run\" must name a command");
    for (std::string& extension : language.extensions) {
        extension = (extension.starts_with('.') ? "" : ".") + lowercase(extension);
    }
    for (const Node& variable : reader.members(node.find("environment"))) {
        language.environment.push_back(variable.key + "=" + reader.string(&variable).value_or(""));
    }
    for (const Node& item : reader.list(node.find("read_paths"))) {
        const std::string path = reader.string(&item).value_or("/");
        if (path.starts_with('/')) {
            language.read_paths.push_back(path);
        } else {
            reader.wrong_kind(item, "an absolute path");
        }
    }
    language.time_multiplier =
        reader.number(node.find("time_multiplier"), 0.01, 100).value_or(language.time_multiplier);
    language.extra_time = reader.amount(node.find("extra_time_ms"), millisecond, max_time_limit, 0)
                              .value_or(language.extra_time);
    language.extra_memory = reader.amount(node.find("extra_memory_mib"), mib, max_memory_limit, 0)
                                .value_or(language.extra_memory);
    if (const auto limit = reader.amount(node.find("compile_time_limit_ms"), millisecond, max_time_limit))
        language.compile_time_limit = *limit;

    // An extension that the user gives to a language is taken from any other.
    const auto old = std::ranges::find(languages, node.key, &Language::name);
    if (node.find("extensions") == nullptr) {
        *old = language;
        return;
    }
    if (old != languages.end()) languages.erase(old);
    languages.insert(languages.begin(), language);
}

std::optional<Path> find_config(const Path& folder, std::vector<Path>* passed_over) {
    const Path start = real_path(folder);
    for (Path at = start;; at = at.parent_path()) {
        if (Path file = at / "config.json"; has_entry(file)) {
            if (at == start || is_graders_config(file)) return file;
            if (passed_over != nullptr) passed_over->push_back(file);
        }
        if (at == at.parent_path()) return std::nullopt;
    }
}

std::optional<Diagnostic> distrust(const Path& config) {
    const Path folder = config.parent_path();
    const auto reason = folder == real_path(".") ? why_planted(config, folder) : why_not_own(config);
    if (!reason) return std::nullopt;
    Languages unused = builtin_languages();
    Diagnostics ignored;
    const Personal personal = load_personal({}, unused, ignored);
    if (is_trusted_folder(folder, personal.trusted_folders)) return std::nullopt;
    return Diagnostic{{config},
                      "this file can name commands to run, and is refused: " + *reason,
                      "If you trust it, put this in " +
                          (personal.file.empty() ? "your personal settings" : personal.file.string()) +
                          ":\n  {\"trusted_folders\": [" + json_quoted(folder) + "]}"};
}

Settings load_settings(const std::optional<Path>& config, Diagnostics& errors) {
    Workspace workspace{.root = config ? config->parent_path() : real_path("."),
                        .config = config.value_or("")};
    const auto refusal = config ? distrust(*config) : std::nullopt;
    if (refusal) errors.push_back(*refusal);
    const auto root = config && !refusal ? read_json(*config, errors) : std::nullopt;
    Diagnostics personal_errors;
    Personal personal =
        load_personal(root ? (*root)["languages"] : Node{}, workspace.languages, personal_errors);
    if (root) {
        NodeReader reader(*config, errors);
        read_workspace(reader, *root, workspace);
    }
    // Mistakes in other files have no line, and go last.
    std::ranges::stable_sort(errors, {}, [](const Diagnostic& error) {
        return std::tuple(error.place.line == 0, error.place.line, error.place.column);
    });
    append(errors, personal_errors);
    return {std::move(workspace), std::move(personal)};
}

}  // namespace grader::formats
