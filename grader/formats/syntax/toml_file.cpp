#include "formats/syntax/toml_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

namespace grader::formats {
namespace {

using Kind = Node::Kind;

Node convert(const toml::node& toml) {
    Node node{.line = static_cast<int>(toml.source().begin.line),
              .column = static_cast<int>(toml.source().begin.column)};
    const auto set = [&](Kind kind, std::string text) {
        node.kind = kind;
        node.text = std::move(text);
    };
    if (const auto* text = toml.as_string()) set(Kind::string, text->get());
    if (const auto* whole = toml.as_integer()) set(Kind::number, std::to_string(whole->get()));
    if (const auto* real = toml.as_floating_point()) set(Kind::number, fmt::format("{:#}", real->get()));
    if (const auto* truth = toml.as_boolean()) set(Kind::boolean, truth->get() ? "true" : "false");
    if (const auto* list = toml.as_array()) {
        node.kind = Kind::list;
        for (const toml::node& item : *list) node.items.push_back(convert(item));
    }
    if (const auto* table = toml.as_table()) {
        node.kind = Kind::object;
        for (const auto& [key, value] : *table) {
            Node& added = node.items.emplace_back(convert(value));
            added.key = key.str();
            added.key_line = added.line;
            added.key_column = static_cast<int>(key.source().begin.column);
        }
    }
    return node;
}

}  // namespace

std::optional<Node> read_toml(const Path& file, Diagnostics& errors) {
    const auto text = read_settings_text(file, errors);
    if (!text) return std::nullopt;
    // The parser limits the nesting of values, but not of dotted keys.
    for (const std::string& line : split_lines(*text)) {
        if (split(line.substr(0, line.find_first_of("=#")), '.').size() <= max_nesting) continue;
        errors.push_back(
            {{display_path(file)}, fmt::format("nested deeper than the limit of {} levels", max_nesting)});
        return std::nullopt;
    }
    try {
        return convert(toml::parse(*text));
    } catch (const toml::parse_error& error) {
        errors.push_back({{display_path(file), static_cast<int>(error.source().begin.line),
                           static_cast<int>(error.source().begin.column)},
                          "not valid TOML: " + std::string(error.description())});
        return std::nullopt;
    }
}

}  // namespace grader::formats
