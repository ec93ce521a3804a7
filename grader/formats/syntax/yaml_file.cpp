#include "formats/syntax/yaml_file.hpp"

#include <yaml-cpp/yaml.h>

namespace grader::formats {
namespace {

using Kind = Node::Kind;

// Aliases let a small file stand for a huge tree.
constexpr std::size_t max_nodes = 1'000'000;

Node convert(const YAML::Node& yaml, std::size_t depth, std::size_t& count) {
    if (depth > max_nesting || ++count > max_nodes)
        throw YAML::Exception(yaml.Mark(), "nested too deeply, or too large");
    Node node{.line = yaml.Mark().line + 1, .column = yaml.Mark().column + 1};
    if (yaml.IsScalar()) {
        node.text = yaml.Scalar();
        const bool is_plain = yaml.Tag() != "!";
        const bool is_boolean = is_plain && contains(Strings{"true", "false"}, lowercase(node.text));
        node.kind = is_boolean                             ? Kind::boolean
                    : is_plain && parse_decimal(node.text) ? Kind::number
                                                           : Kind::string;
        if (is_boolean) node.text = lowercase(node.text);
    } else if (yaml.IsSequence()) {
        node.kind = Kind::list;
        for (const YAML::Node& item : yaml) node.items.push_back(convert(item, depth + 1, count));
    } else if (yaml.IsMap()) {
        node.kind = Kind::object;
        for (const auto& member : yaml) {
            Node& added = node.items.emplace_back(convert(member.second, depth + 1, count));
            added.key = member.first.Scalar();
            added.key_line = member.first.Mark().line + 1;
            added.key_column = member.first.Mark().column + 1;
        }
    }
    return node;
}

}  // namespace

Node read_yaml(const Path& file, Diagnostics& errors) {
    const auto text = is_file(file) ? read_settings_text(file, errors) : std::nullopt;
    try {
        std::size_t count = 0;
        Node root = convert(YAML::Load(text.value_or("")), 0, count);
        if (root.kind == Kind::object) return root;
        if (root.kind != Kind::null) NodeReader(file, errors).wrong_kind(root, "a map of keys and values");
    } catch (const YAML::Exception& error) {
        errors.push_back({{display_path(file), error.mark.line + 1, error.mark.column + 1},
                          "not valid YAML: " + error.msg});
    }
    return {.kind = Kind::object};
}

}  // namespace grader::formats
