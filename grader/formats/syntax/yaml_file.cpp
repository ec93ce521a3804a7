#include "formats/syntax/node.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <sstream>

#include "base/interrupt.hpp"

namespace grader::formats {
namespace {

using Kind = Node::Kind;

// Builds the tree from the parser's events, so that it can stop as soon as a limit is passed.
class YamlTree : public YAML::EventHandler {
public:
    explicit YamlTree(NodeReader& warner) : warner_(warner) {}

    Node root;

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        finish(start(mark, Kind::null), anchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        Node node = start(mark, Kind::string);
        const bool is_plain = tag != "!";
        const std::string word = lowercase(value);
        if (is_plain && parse_decimal(value)) node.kind = Kind::number;
        if (is_plain && (word == "true" || word == "false")) node.kind = Kind::boolean;
        node.text = node.kind == Kind::boolean ? word : value;
        finish(std::move(node), anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        mark_ = mark;
        const auto found = anchored_.find(anchor);
        if (found == anchored_.end())
            throw YAML::Exception(mark, "nested too deeply: an alias of what holds it");
        finish(copy(found->second), YAML::NullAnchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(start(mark, Kind::list), anchor);
    }

    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(start(mark, Kind::object), anchor);
    }

    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    struct Open {
        Node node;
        YAML::anchor_t anchor = YAML::NullAnchor;
        std::optional<Node> key;  // that waits for its value
    };

    // Aliases let a small file stand for a huge tree.
    void count(const Node& node, std::size_t depth) {
        throw_if_interrupted();
        if (depth > max_nesting) throw YAML::Exception(mark_, too_deep());
        size_ += static_cast<Bytes>(sizeof node + node.text.size() + node.key.size());
        if (size_ > max_tree_size)
            throw YAML::Exception(mark_,
                                  "it stands for more than the limit of " + format_size(max_tree_size));
        for (const Node& item : node.items) count(item, depth + 1);
    }

    Node copy(const Node& node) {
        count(node, open_.size());
        return node;
    }

    Node start(const YAML::Mark& mark, Kind kind) {
        mark_ = mark;
        Node node{.kind = kind, .line = mark.line + 1, .column = mark.column + 1};
        count(node, open_.size());
        return node;
    }

    void open(Node node, YAML::anchor_t anchor) { open_.push_back({std::move(node), anchor}); }

    void close() {
        Open done = std::move(open_.back());
        open_.pop_back();
        if (done.node.kind == Kind::object) settle_keys(done.node);
        finish(std::move(done.node), done.anchor);
    }

    void finish(Node node, YAML::anchor_t anchor) {
        if (anchor != YAML::NullAnchor) anchored_[anchor] = copy(node);
        if (open_.empty()) {
            root = std::move(node);
            return;
        }
        Open& parent = open_.back();
        if (parent.node.kind == Kind::object && !parent.key) {
            parent.key = std::move(node);
            return;
        }
        if (parent.key) {
            node.key = std::move(parent.key->text);
            node.key_line = parent.key->line;
            node.key_column = parent.key->column;
            parent.key.reset();
        }
        parent.node.items.push_back(std::move(node));
    }

    // Drops all but the last of a repeated key, then adds what the merge key "<<" brings and the map lacks.
    void settle_keys(Node& object) {
        for (const Node* member : repeated_members(object)) {
            if (member->key != "<<")
                warner_.key_error(*member,
                                  "the key " + in_quotes(member->key) + " appears twice; the last counts");
        }
        std::vector<Node> kept;
        std::vector<Node> merged;
        std::set<std::string> keys;
        for (; !object.items.empty(); object.items.pop_back()) {
            Node& member = object.items.back();
            if (member.key != "<<") {
                if (keys.insert(member.key).second) kept.push_back(std::move(member));
            } else if (member.kind == Kind::list) {
                std::move(member.items.begin(), member.items.end(), std::back_inserter(merged));
            } else {
                merged.push_back(std::move(member));
            }
        }
        std::ranges::reverse(kept);
        for (Node& source : merged) {
            if (source.kind != Kind::object)
                throw YAML::Exception(mark_, R"(only maps can be merged with "<<")");
            for (Node& member : source.items) {
                if (keys.insert(member.key).second) kept.push_back(std::move(member));
            }
        }
        object.items = std::move(kept);
    }

    static constexpr Bytes max_tree_size = 32 * mib;

    NodeReader& warner_;
    std::vector<Open> open_;
    std::map<YAML::anchor_t, Node> anchored_;
    YAML::Mark mark_;
    Bytes size_ = 0;
};

// In one pass, so that no value is searched for constants itself. Nothing if it outgrows the size limit.
std::optional<std::string> with_constants(std::string_view text, const Substitutions& constants) {
    const std::map<std::string_view, std::string_view> values(constants.begin(), constants.end());
    std::string result;
    std::size_t open = std::string::npos;
    for (const char letter : text) {
        result += letter;
        if (result.ends_with("{{")) open = result.size() - 2;
        if (open == std::string::npos || !result.ends_with("}}")) continue;
        const auto found = values.find(std::string_view(result).substr(open));
        if (found != values.end()) result.replace(open, std::string::npos, found->second);
        if (static_cast<Bytes>(result.size()) > max_handwritten_size) return std::nullopt;
        open = std::string::npos;
    }
    return result;
}

}  // namespace

Node read_yaml(const Path& file, Diagnostics& errors, Diagnostics& warnings, const Substitutions& constants) {
    std::error_code error;
    if (symlink_status(file, error).type() == std::filesystem::file_type::not_found)
        return {.kind = Kind::object};
    const auto text =
        with_constants(read_settings_text(file, errors, max_handwritten_size).value_or(""), constants);
    if (!text) {
        errors.push_back({{display_path(file)},
                          "its constants take it past the limit of " + format_size(max_handwritten_size)});
        return {.kind = Kind::object};
    }
    NodeReader warner(file, warnings);
    try {
        std::istringstream stream(*text);
        YAML::Parser parser(stream);
        YamlTree tree(warner);
        parser.HandleNextDocument(tree);
        if (YamlTree rest(warner); parser.HandleNextDocument(rest) && rest.root.kind != Kind::null)
            warner.error(rest.root, "only the first document of the file is read");
        if (tree.root.kind == Kind::object) return std::move(tree.root);
        if (tree.root.kind != Kind::null)
            NodeReader(file, errors).wrong_kind(tree.root, "a map of keys and values");
    } catch (const YAML::Exception& failure) {
        errors.push_back({{display_path(file), failure.mark.line + 1, failure.mark.column + 1},
                          "not valid YAML: " + failure.msg});
    }
    return {.kind = Kind::object};
}

}  // namespace grader::formats
