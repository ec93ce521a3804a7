// Settings files in JSON, TOML or YAML, as trees in which every value knows its place; and a reader of such a
// tree that collects its mistakes.
#pragma once

#include <optional>

#include "base/files.hpp"
#include "base/printable.hpp"

namespace grader::formats {

constexpr Bytes max_settings_size = 16 * mib;
constexpr std::size_t max_nesting = 64;
constexpr std::size_t max_values = 1'000'000;
// The libraries for YAML and TOML need a hundred times a file's size in memory.
constexpr Bytes max_handwritten_size = mib;

// Beyond this many, mistakes are no longer noted.
constexpr std::size_t max_diagnostics = 1000;

// Unless the list is full, or has it already: settings that several tests share are read once for each.
void add_diagnostic(Diagnostics& list, Diagnostic added);

// "more than the limit of 1,000 subtasks".
std::string over_limit(std::size_t limit, std::string_view noun);

// Without a folder, so that it cannot lead out of one.
bool is_file_name(const std::string& name);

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
    const Node* find(std::string_view name, std::string_view other_name) const;

    // An empty object if absent.
    const Node& operator[](std::string_view name) const;

    // Whether the key is there, even if its value is null.
    bool has_key(std::string_view name) const { return contains_by(items, &Node::key, name); }
};

// The member of the first of these objects that has it. Any of them may be null.
const Node* find_inherited(const std::vector<const Node*>& objects, std::string_view name);

// The members of an object that share their key with an earlier one, in order.
std::vector<const Node*> repeated_members(const Node& object);

// Each accessor returns nothing for a null pointer, and also, after noting why, for the wrong kind of value.
class NodeReader {
public:
    NodeReader(const Path& file, Diagnostics& mistakes) : errors(mistakes), file_(display_path(file)) {}

    Diagnostics& errors;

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

    // A whole number of `unit`s, times that unit. `max` bounds the product.
    std::optional<std::int64_t> amount(const Node* node, std::int64_t unit, std::int64_t max,
                                       std::int64_t min = 1);
    std::optional<Microseconds> seconds(const Node* node);
    std::string file_name(const Node* node);

    // A list of strings, in which numbers stand for their text.
    Strings words(const Node* node);

private:
    std::string file_;
};

// The file as clean UTF-8, or nothing after noting why not.
std::optional<std::string> read_settings_text(const Path& file, Diagnostics& errors,
                                              Bytes max_size = max_settings_size);

// JSON with comments and trailing commas. A repeated key is noted, and the first is kept.
std::optional<Node> read_json(const Path& file, Diagnostics& errors);

// The same for text that is in no file. `name` stands for it in messages.
std::optional<Node> parse_json(std::string text, const std::string& name, Diagnostics& errors);
std::string json_quoted(const std::string& text);

// A number's text has a point or an exponent exactly if TOML calls it a float.
std::optional<Node> read_toml(const Path& file, Diagnostics& errors);

// A missing or empty file reads as an empty object, and so does a broken one after noting why. Of a repeated
// key the last counts, with a warning. `constants` are replaced in the text before it is parsed.
Node read_yaml(const Path& file, Diagnostics& errors, Diagnostics& warnings,
               const Substitutions& constants = {});

// The message for max_nesting.
std::string too_deep();

}  // namespace grader::formats
