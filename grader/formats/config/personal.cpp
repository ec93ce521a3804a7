// The user's own settings, in ~/.config/grader/config.json.

#include <algorithm>

#include "base/machine.hpp"
#include "formats/config/config.hpp"
#include "formats/config/trust.hpp"

namespace grader::formats {
namespace {

// The file, and the folder that the environment names for it.
std::pair<Path, Path> personal_file() {
    // The XDG specification has a relative path ignored.
    const auto folder = environment_variable("XDG_CONFIG_HOME");
    if (folder && folder->starts_with('/')) return {Path(*folder) / "grader/config.json", *folder};
    const auto home = environment_variable("HOME");
    if (!home) return {};
    return {Path(*home) / ".config/grader/config.json", *home};
}

Path personal_path(const std::string& name, const Path& file) {
    const auto home = environment_variable("HOME");
    return absolute_path(home && name.starts_with("~/") ? *home + name.substr(1)
                                                        : (file.parent_path() / name).string());
}

// Returns the keys that the workspace leaves in force.
Strings read_personal_language(NodeReader& reader, Node node, const Node& overriding, Languages& languages) {
    const auto is_overridden = [&](const Node& member) { return overriding.find(member.key) != nullptr; };
    // The workspace's values take the place of the others, but these two would add up.
    std::erase_if(node.items, [&](const Node& member) {
        return (member.key == "environment" || member.key == "read_paths") && is_overridden(member);
    });
    read_language(reader, node, languages);
    Strings keys;
    for (const Node& member : node.items) {
        if (!is_overridden(member)) keys.push_back(member.key);
    }
    return keys;
}

}  // namespace

Personal load_personal(const Node& overriding, Languages& languages, Diagnostics& errors) {
    const auto [file, base] = personal_file();
    Personal personal{.file = file};
    // Containers often make /tmp the home.
    if (const auto reason = why_planted(file, base)) {
        errors.push_back({{file},
                          "these personal settings are refused: " + *reason,
                          "They can name commands to run. Set XDG_CONFIG_HOME to a folder of your own."});
        return personal;
    }
    const auto root = has_entry(file) ? read_json(file, errors) : std::nullopt;
    NodeReader reader(file, errors);
    if (!root ||
        !reader.object(*root, {"version", "languages", "include_dirs", "templates", "trusted_folders"}))
        return personal;
    reader.integer(root->find("version"), 1, 1);
    for (const Node& language : reader.members(root->find("languages"))) {
        personal.language_keys[language.key] =
            read_personal_language(reader, language, overriding[language.key], languages);
    }
    for (const Node* item : reader.one_or_more(root->find("include_dirs"))) {
        const auto name = reader.string(item);
        if (name && !is_folder(personal.include_folders.emplace_back(personal_path(*name, file))))
            reader.error(*item, clip(*name, 200) + ": no such folder");
    }
    for (const Node* item : reader.one_or_more(root->find("templates"))) {
        if (const auto name = reader.string(item)) personal.templates.push_back(personal_path(*name, file));
    }
    for (const Node* item : reader.one_or_more(root->find("trusted_folders"))) {
        // A path that ends in /* keeps that ending, since no such file exists.
        if (const auto name = reader.string(item))
            personal.trusted_folders.push_back(*name == "*" ? "*" : real_path(personal_path(*name, file)));
    }
    return personal;
}

std::optional<std::string> describe_personal(const Personal& personal,
                                             const std::vector<const Language*>& used) {
    Strings effects;
    for (const auto& [name, keys] : personal.language_keys) {
        if (!keys.empty() && std::ranges::count(used, name, &Language::name) > 0)
            effects.push_back(name + " " + join(keys, ", "));
    }
    if (!personal.include_folders.empty() && std::ranges::count(used, Syntax::c, &Language::syntax) > 0)
        effects.emplace_back("include_dirs");
    if (effects.empty()) return std::nullopt;
    const Path home = environment_variable("HOME").value_or("");
    const Path shown =
        is_within(personal.file, home) ? "~" / personal.file.lexically_relative(home) : personal.file;
    return "personal settings from " + shown.string() + ": " + join(effects, "; ");
}

}  // namespace grader::formats
