#include "formats/syntax/node.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cstddef>

namespace grader::formats {
namespace {

using Kind = Node::Kind;

// The parser limits the nesting of values, but recurses once for each dot of a key.
constexpr std::ptrdiff_t max_dots = 10'000;

Node convert(const toml::node& toml, std::size_t depth) {
    if (depth > max_nesting) throw toml::parse_error(too_deep().c_str(), toml.source());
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
        for (const toml::node& item : *list) node.items.push_back(convert(item, depth + 1));
    }
    if (const auto* table = toml.as_table()) {
        node.kind = Kind::object;
        for (const auto& [key, value] : *table) {
            Node& added = node.items.emplace_back(convert(value, depth + 1));
            added.key = key.str();
            added.key_line = added.line;
            added.key_column = static_cast<int>(key.source().begin.column);
        }
    }
    return node;
}

}  // namespace

std::optional<Node> read_toml(const Path& file, Diagnostics& errors) {
    const auto text = read_settings_text(file, errors, max_handwritten_size);
    if (!text) return std::nullopt;
    const auto refuse = [&](const toml::source_position& place, const std::string& cause) {
        errors.push_back(
            {{display_path(file), static_cast<int>(place.line), static_cast<int>(place.column)}, cause});
        return std::nullopt;
    };
    if (std::count(text->begin(), text->end(), '.') > max_dots)
        return refuse({}, over_limit(max_dots, "dot"));
    try {
        return convert(toml::parse(*text), 0);
    } catch (const toml::parse_error& error) {
        return refuse(error.source().begin, "not valid TOML: " + std::string(error.description()));
    }
}

}  // namespace grader::formats
