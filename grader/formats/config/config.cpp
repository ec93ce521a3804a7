#include "formats/config/config.hpp"

#include <algorithm>
#include <tuple>

#include "base/encoding.hpp"
#include "base/interrupt.hpp"
#include "base/printable.hpp"
#include "formats/config/problem.hpp"
#include "formats/config/trust.hpp"
#include "formats/syntax/json_file.hpp"

namespace grader::formats {
namespace {

const Strings language_keys{"extensions",       "flags",
                            "compile",          "run",
                            "environment",      "read_paths",
                            "time_multiplier",  "extra_time_ms",
                            "extra_memory_mib", "compile_time_limit_ms"};

// Counted before any test is made, so that a workspace which is too large is refused at once.
bool has_too_many_tests(const std::vector<Node>& problems, const Path& root) {
    if (problems.size() * max_tests <= max_workspace_tests) return false;
    std::map<Path, std::size_t> files_in;
    long double total = 0;
    for (const Node& problem : problems) {
        const Node* generate = problem.find("generate");
        for (std::size_t i = 0; generate != nullptr && i < generate->items.size(); ++i) {
            const Node* count = generate->items[i].find("count");
            total += std::clamp<long double>(count != nullptr ? parse_decimal(count->text).value_or(1) : 1, 1,
                                             max_tests);
        }
        const Node* stated = problem.find("testdata");
        const auto [known, is_new] = files_in.try_emplace(
            real_path(stated != nullptr ? root / stated->text : root / "testdata" / problem.key));
        if (is_new) {
            const std::vector<Path> files = list_files(known->first, 4 * max_tests);
            known->second =
                static_cast<std::size_t>(std::count_if(files.begin(), files.end(), [](const Path& file) {
                    return lowercase_extension(file) == ".in";
                }));
        }
        if ((total += static_cast<long double>(known->second)) > max_workspace_tests) return true;
    }
    return false;
}

void read_source_encoding(NodeReader& reader, const Node* node, Languages& languages) {
    const auto name = reader.string(node);
    if (!name) return;
    if (!is_encoding(*name)) reader.wrong_kind(*node, encoding_examples);
    for (Language& language : languages) language.encoding = *name;
}

void read_workspace(NodeReader& reader, const Node& root, Workspace& workspace, Diagnostics& errors) {
    const Node* version = root.find("version");
    if (reader.integer(version, 1, 1'000'000).value_or(1) != 1) {
        return reader.error(*version,
                            "this grader reads version 1; version " + version->text + " needs a newer one");
    }
    if (!reader.object(root, {"version", "problems", "languages", "source_encoding", "$schema"})) return;
    for (const Node& language : reader.members(root.find("languages"))) {
        read_language(reader, language, workspace.languages);
    }
    read_source_encoding(reader, root.find("source_encoding"), workspace.languages);
    if (root.find("languages") == nullptr && root.find("source_encoding") == nullptr)
        reader.required(root, "problems");
    const std::vector<Node>& problems = reader.members(root.find("problems"));
    if (has_too_many_tests(problems, workspace.root))
        return reader.error(
            *root.find("problems"),
            "more than the limit of " + count_of(max_workspace_tests, "test") + " in all problems");
    for (const Node& problem : problems) {
        throw_if_interrupted();
        workspace.configured_names.push_back(problem.key);
        workspace.problems.push_back(read_problem(reader, problem, workspace, errors));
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
    const Node* languages = root->find("languages");
    return languages != nullptr &&
           std::any_of(languages->items.begin(), languages->items.end(), [](const Node& language) {
               return std::any_of(language.items.begin(), language.items.end(),
                                  [](const Node& member) { return contains(language_keys, member.key); }) ||
                      contains(names_of(builtin_languages()), language.key);
           });
}

}  // namespace

void read_language(NodeReader& reader, const Node& node, Languages& languages) {
    if (!reader.object(node, language_keys)) {
        return;
    }
    const Language* known = language_named(languages, node.key);
    if (known == nullptr && (node.find("extensions") == nullptr || node.find("run") == nullptr)) {
        reader.key_error(node, "a new language needs \"extensions\" and \"run\"" +
                                   did_you_mean(node.key, names_of(languages)));
        return;
    }
    Language language = known != nullptr ? *known : Language{.name = node.key};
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
    language.extra_time = reader.integer(node.find("extra_time_ms"), 0, max_time_limit / millisecond)
                              .value_or(language.extra_time / millisecond) *
                          millisecond;
    language.extra_memory = reader.integer(node.find("extra_memory_mib"), 0, max_memory_limit / mib)
                                .value_or(language.extra_memory / mib) *
                            mib;

    if (const auto limit =
            reader.integer(node.find("compile_time_limit_ms"), 1, max_time_limit / millisecond)) {
        language.compile_time_limit = *limit * millisecond;
    }

    // An extension that the user gives to a language is taken from any other.
    const auto old = std::find_if(languages.begin(), languages.end(),
                                  [&](const Language& other) { return other.name == node.key; });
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
        std::error_code ignored;
        if (Path file = at / "config.json"; exists(symlink_status(file, ignored))) {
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
    const Personal personal = load_personal(nullptr, unused, ignored);
    if (is_trusted_folder(folder, personal.trusted_folders)) return std::nullopt;
    const std::string entry = replace_all(replace_all(folder.native(), "\\", "\\\\"), "\"", "\\\"");
    return Diagnostic{{config},
                      "this file can name commands to run, and is refused: " + *reason,
                      "If you trust it, put this in " +
                          (personal.file.empty() ? "your personal settings" : personal.file.string()) +
                          ":\n  {\"trusted_folders\": [\"" + entry + "\"]}"};
}

Settings load_settings(const std::optional<Path>& config, Diagnostics& errors) {
    Workspace workspace{.root = config ? config->parent_path() : real_path("."),
                        .config = config.value_or("")};
    const auto refusal = config ? distrust(*config) : std::nullopt;
    if (refusal) errors.push_back(*refusal);
    const auto root = config && !refusal ? read_json(*config, errors) : std::nullopt;
    Diagnostics personal_errors;
    Personal personal =
        load_personal(root ? root->find("languages") : nullptr, workspace.languages, personal_errors);
    if (root) {
        NodeReader reader(*config, errors);
        read_workspace(reader, *root, workspace, errors);
    }
    // Mistakes in other files have no line, and go last.
    const auto order = [](const Diagnostic& error) {
        return std::tuple(error.place.line == 0, error.place.line, error.place.column);
    };
    std::stable_sort(errors.begin(), errors.end(), [&](const Diagnostic& left, const Diagnostic& right) {
        return order(left) < order(right);
    });
    append(errors, personal_errors);
    return {std::move(workspace), std::move(personal)};
}

}  // namespace grader::formats
