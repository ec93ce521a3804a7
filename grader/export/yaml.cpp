#include "export/yaml.hpp"

namespace grader::exporting {
namespace {

// YAML's own tag for a quoted scalar. yaml-cpp would write such a node without its quotes.
constexpr const char* quoted_tag = "!";

void emit(YAML::Emitter& out, const Yaml& node) {
    if (node.IsScalar()) {
        out << (node.Tag() == quoted_tag ? YAML::DoubleQuoted : YAML::Auto) << node.Scalar();
    } else if (node.IsMap()) {
        out << YAML::BeginMap;
        for (const auto& entry : node) {
            emit(out, entry.first);
            emit(out, entry.second);
        }
        out << YAML::EndMap;
    } else {
        out << (node.size() > 0 && node[0].IsSequence() ? YAML::Block : YAML::Flow) << YAML::BeginSeq;
        for (const auto& item : node) emit(out, item);
        out << YAML::EndSeq;
        if (!node.Tag().empty()) out << YAML::Comment(node.Tag());
    }
}

}  // namespace

Yaml yaml_string(const std::string& text) {
    Yaml node(text);
    node.SetTag(quoted_tag);
    return node;
}

Yaml yaml_list(const Strings& texts) {
    Yaml list(YAML::NodeType::Sequence);
    for (const std::string& text : texts) list.push_back(yaml_string(text));
    return list;
}

void set_comment(Yaml& list, const std::string& comment) {
    list.SetTag(comment);  // a node has no place for a comment, and lists need no tag
}

std::string yaml_text(const Yaml& document) {
    YAML::Emitter out;
    emit(out, document);
    return std::string(out.c_str()) + "\n";
}

}  // namespace grader::exporting
