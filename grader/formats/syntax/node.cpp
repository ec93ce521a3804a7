#include "formats/syntax/node.hpp"

#include <fmt/format.h>

#include <cmath>
#include <unordered_set>

#include "base/encoding.hpp"
#include "base/interrupt.hpp"

namespace grader::formats {
namespace {

using Kind = Node::Kind;

const Node empty_object{.kind = Kind::object};

std::string describe(const Node& node) {
    switch (node.kind) {
        case Kind::null: return "null";
        case Kind::string: return "the text " + in_quotes(node.text);
        case Kind::list: return "a list";
        case Kind::object: return "an object";
        default: return clip(node.text, 40);
    }
}

}  // namespace

void add_diagnostic(Diagnostics& list, Diagnostic added) {
    if (list.size() < max_diagnostics && !contains(list, added)) list.push_back(std::move(added));
}

std::string over_limit(std::size_t limit, std::string_view noun) {
    return "more than the limit of " + count_of(limit, noun);
}

bool is_file_name(const std::string& name) {
    return !name.empty() && name != "." && name != ".." && name.size() <= 200 && !contains(name, '/') &&
           !contains(name, '\0');
}

const Node* Node::find(std::string_view name) const {
    for (const Node& member : items) {
        if (kind == Kind::object && member.key == name && member.kind != Kind::null) return &member;
    }
    return nullptr;
}

const Node* Node::find(std::string_view name, std::string_view other_name) const {
    return find(name) != nullptr ? find(name) : find(other_name);
}

const Node& Node::operator[](std::string_view name) const {
    return find(name) != nullptr ? *find(name) : empty_object;
}

const Node* find_inherited(const std::vector<const Node*>& objects, std::string_view name) {
    for (const Node* object : objects) {
        if (object != nullptr && object->find(name) != nullptr) return object->find(name);
    }
    return nullptr;
}

std::vector<const Node*> repeated_members(const Node& object) {
    std::vector<const Node*> repeated;
    if (object.kind != Kind::object) return repeated;
    std::unordered_set<std::string_view> keys(object.items.size());
    for (const Node& member : object.items) {
        if (!keys.insert(member.key).second) repeated.push_back(&member);
    }
    return repeated;
}

void NodeReader::error(const Node& node, const std::string& message) {
    add_diagnostic(errors, {place_of(node), message});
}

void NodeReader::key_error(const Node& node, const std::string& message) {
    add_diagnostic(errors, {{file_, node.key_line, node.key_column}, message});
}

void NodeReader::wrong_kind(const Node& node, std::string_view wanted) {
    const std::string subject = node.key.empty() ? "this" : in_quotes(node.key);
    error(node, fmt::format("{} must be {}, not {}", subject, wanted, describe(node)));
}

const std::vector<Node>& NodeReader::members(const Node* node) {
    if (node != nullptr && node->kind == Kind::object) return node->items;
    if (node != nullptr) wrong_kind(*node, "an object");
    return empty_object.items;
}

bool NodeReader::object(const Node& node, const Strings& known) {
    for (const Node& member : members(&node)) {
        if (errors.size() >= max_diagnostics || contains(known, member.key)) continue;
        key_error(member, "unknown key " + in_quotes(member.key) + did_you_mean(member.key, known));
    }
    return node.kind == Kind::object;
}

const Node* NodeReader::required(const Node& object, std::string_view key) {
    const Node* member = object.find(key);
    if (member == nullptr) error(object, in_quotes(key) + " is missing");
    return member;
}

const std::vector<Node>& NodeReader::list(const Node* node) {
    if (node != nullptr && node->kind == Kind::list) return node->items;
    if (node != nullptr) wrong_kind(*node, "a list");
    return empty_object.items;
}

std::vector<const Node*> NodeReader::one_or_more(const Node* node) {
    if (node == nullptr) return {};
    if (node->kind != Kind::list) return {node};
    return transformed(node->items, [](const Node& item) { return &item; });
}

std::optional<std::string> NodeReader::string(const Node* node) {
    if (node == nullptr) return std::nullopt;
    if (node->kind == Kind::string && !contains(node->text, '\0')) return node->text;
    wrong_kind(*node, node->kind == Kind::string ? "text without a NUL" : "text in quotes");
    return std::nullopt;
}

std::optional<bool> NodeReader::boolean(const Node* node) {
    if (node == nullptr) return std::nullopt;
    if (node->kind == Kind::boolean) return node->text == "true";
    wrong_kind(*node, "true or false");
    return std::nullopt;
}

std::optional<double> NodeReader::number(const Node* node, double min, double max) {
    if (node == nullptr) return std::nullopt;
    const auto exact = node->kind == Kind::number ? parse_decimal(node->text) : std::nullopt;
    const auto value = static_cast<double>(exact.value_or(0));
    if (exact && value >= min && value <= max) return value;
    wrong_kind(*node, fmt::format("a number from {} to {}", min, max));
    return std::nullopt;
}

std::optional<std::int64_t> NodeReader::integer(const Node* node, std::int64_t min, std::int64_t max) {
    if (node == nullptr) return std::nullopt;
    const auto value = node->kind == Kind::number ? parse_decimal(node->text) : std::nullopt;
    if (value && *value >= min && *value <= max && *value == std::floor(*value))
        return static_cast<std::int64_t>(*value);
    wrong_kind(*node, fmt::format("a whole number from {} to {}", min, max));
    return std::nullopt;
}

std::optional<std::int64_t> NodeReader::amount(const Node* node, std::int64_t unit, std::int64_t max,
                                               std::int64_t min) {
    const auto count = integer(node, min, max / unit);
    return count ? std::optional(*count * unit) : std::nullopt;
}

std::optional<Microseconds> NodeReader::seconds(const Node* node) {
    const auto value = number(node, 0.001, 3600);
    return value ? std::optional<Microseconds>(std::llround(*value * second)) : std::nullopt;
}

std::string NodeReader::file_name(const Node* node) {
    const auto name = string(node);
    if (!name || is_file_name(*name)) return name.value_or("");
    wrong_kind(*node, "a file name without a folder");
    return "";
}

Strings NodeReader::words(const Node* node) {
    Strings result;
    for (const Node& item : list(node)) {
        if (auto word = item.kind == Kind::number ? item.text : string(&item)) result.push_back(*word);
    }
    return result;
}

std::optional<std::string> read_settings_text(const Path& file, Diagnostics& errors, Bytes max_size) {
    throw_if_interrupted();
    const auto reason = why_unreadable(file, max_size);
    auto text = reason ? std::nullopt : clean_text(read_file(file));
    if (text && !contains(*text, '\0')) return text;
    errors.push_back(
        {{display_path(file)},
         reason.value_or("this is not text, or is UTF-16 without a byte order mark; save it as UTF-8")});
    return std::nullopt;
}

std::string too_deep() {
    return "nested deeper than the limit of " + count_of(max_nesting, "level");
}

}  // namespace grader::formats
