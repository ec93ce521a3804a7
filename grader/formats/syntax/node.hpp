// A parsed settings file in which every value knows its place, and a reader that collects its mistakes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace grader::formats {

constexpr Bytes max_settings_size = 16 * mib;
constexpr std::size_t max_nesting = 64;
constexpr std::size_t max_values = 1'000'000;
// The libraries for YAML and TOML need a hundred times a file's size in memory.
constexpr Bytes max_handwritten_size = mib;

// Beyond this many, mistakes are no longer noted.
constexpr std::size_t max_diagnostics = 1000;

struct Node {
    enum class Kind : std::uint8_t { null, boolean, number, string, list, object };

    Kind kind = Kind::null;
    std::string text;         // of a string, number or boolean
    std::vector<Node> items;  // of a list, or the members of an object
    int line = 0;
    int column = 0;

    // Just past its last character.
    int end_line = 0;
    int end_column = 0;

    // For a member of an object.
    std::string key;
    int key_line = 0;
    int key_column = 0;

    // Null if absent. A member whose value is null counts as absent.
    const Node* find(std::string_view name) const;
};

// The members of an object that share their key with an earlier one, in order.
std::vector<const Node*> repeated_members(const Node& object);

// Each accessor returns nothing for a null pointer, and also, after noting why, for the wrong kind of value.
class NodeReader {
public:
    NodeReader(const Path& file, Diagnostics& errors) : file_(display_path(file)), errors_(errors) {}

    Place place_of(const Node& node) const { return {file_, node.line, node.column}; }
    void error(const Node& node, const std::string& message);
    void key_error(const Node& node, const std::string& message);
    void wrong_kind(const Node& node, std::string_view wanted);

    // The members of an object with any keys.
    const std::vector<Node>& members(const Node* node);

    // Notes every key outside `known`. False if this is not an object.
    bool object(const Node& node, const Strings& known);

    const Node* required(const Node& object, std::string_view key);
    const std::vector<Node>& list(const Node* node);

    // The items of a list, or a single value as if it were one.
    std::vector<const Node*> one_or_more(const Node* node);

    std::optional<std::string> string(const Node* node);
    std::optional<bool> boolean(const Node* node);
    std::optional<double> number(const Node* node, double min, double max);
    std::optional<std::int64_t> integer(const Node* node, std::int64_t min, std::int64_t max);

    // A list of strings, in which numbers stand for their text.
    Strings words(const Node* node);

private:
    bool is_full() const { return errors_.size() >= max_diagnostics; }

    std::string file_;
    Diagnostics& errors_;
};

// The file as clean UTF-8, or nothing after noting why not.
std::optional<std::string> read_settings_text(const Path& file, Diagnostics& errors,
                                              Bytes max_size = max_settings_size);

// The messages for max_nesting and max_values.
std::string too_deep();
std::string too_many_values();

}  // namespace grader::formats
