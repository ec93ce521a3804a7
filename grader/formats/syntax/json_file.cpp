#include "formats/syntax/node.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "base/interrupt.hpp"

namespace grader::formats {
namespace {

using Json = nlohmann::json;
using Kind = Node::Kind;

// Overwrites comments and trailing commas with spaces, so that everything else keeps its place. Returns
// about how many values there are.
std::size_t blank_extensions(std::string& text) {
    std::size_t values = 0;
    std::size_t open_comma = std::string::npos;
    char previous = '[';
    for (std::size_t at = 0; at < text.size() && values <= max_values; ++at) {
        const char letter = text[at];
        if (letter == '/' && (text[at + 1] == '/' || text[at + 1] == '*')) {
            const std::string_view closer = text[at + 1] == '/' ? "\n" : "*/";
            const std::size_t end = text.find(closer, at + 2);
            if (end == std::string::npos) break;
            for (; at < end + closer.size(); ++at) text[at] = text[at] == '\n' ? '\n' : ' ';
            --at;
        } else if (!is_space(letter)) {
            if (open_comma != std::string::npos && (letter == ']' || letter == '}')) text[open_comma] = ' ';
            if (letter == ',' || letter == ']' || letter == '}') ++values;
            const bool follows_value =
                previous != '[' && previous != '{' && previous != ',' && previous != ':';
            open_comma = letter == ',' && follows_value ? at : std::string::npos;
            previous = letter;
            if (letter != '"') continue;
            for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\' ? 1U : 0U;
        }
    }
    return values;
}

class TreeBuilder : public Json::json_sax_t {
public:
    TreeBuilder(const std::string& text, std::string file, Diagnostics& errors)
        : text_(text), errors_(errors), place_{std::move(file), 1, 1} {}

    std::optional<Node> parse() {
        if (!Json::sax_parse(stream_, this)) return std::nullopt;
        return std::move(root_);
    }

    bool null() override { return add(Kind::null, ""); }
    bool boolean(bool value) override { return add(Kind::boolean, value ? "true" : "false"); }
    bool number_integer(std::int64_t value) override { return add(Kind::number, std::to_string(value)); }
    bool number_unsigned(std::uint64_t value) override { return add(Kind::number, std::to_string(value)); }
    bool number_float(double /*value*/, const std::string& text) override { return add(Kind::number, text); }
    bool string(std::string& value) override { return add(Kind::string, value); }
    bool binary(Json::binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return add(Kind::object, ""); }
    bool start_array(std::size_t /*size*/) override { return add(Kind::list, ""); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(std::string& name) override {
        move_to_token();
        next_ = {.key = name, .key_line = place_.line, .key_column = place_.column};
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const Json::exception& error) override {
        move_to(std::min(position, text_.size()) - (position > 0 && !text_.empty() ? 1 : 0));
        // The library's message starts with its own, less exact, idea of the place.
        std::string cause = error.what();
        const std::size_t dash = cause.find(" - ");
        cause = cause.substr(dash != std::string::npos ? dash + 3 : cause.find("] ") + 2);
        errors_.push_back({place_, "not valid JSON: " + clip(cause, 200)});
        return false;
    }

private:
    void move_to(std::size_t offset) {
        for (; offset_ < offset; ++offset_) {
            if ((text_[offset_] & 0xc0) != 0x80) ++place_.column;
            if (text_[offset_] != '\n') continue;
            ++place_.line;
            place_.column = 1;
        }
    }

    // To the start of the token that was just read. After a number the parser has read one byte more.
    void move_to_token(bool is_number = false) {
        move_to(std::min(text_.find_first_not_of(" \t\r\n,:", token_end_), text_.size()));
        token_end_ =
            text_.size() - static_cast<std::size_t>(stream_.rdbuf()->in_avail()) - (is_number ? 1 : 0);
    }

    bool add(Kind kind, std::string text) {
        throw_if_interrupted();
        move_to_token(kind == Kind::number);
        Node node = std::exchange(next_, {});
        node.kind = kind;
        node.text = std::move(text);
        node.line = place_.line;
        node.column = place_.column;
        if (kind != Kind::list && kind != Kind::object) return attach(std::move(node));
        open_.push_back(std::move(node));
        if (open_.size() <= max_nesting) return true;
        errors_.push_back({place_, too_deep()});
        return false;
    }

    bool close() {
        move_to_token();
        Node node = std::move(open_.back());
        open_.pop_back();
        for (const Node* member : repeated_members(node)) {
            add_diagnostic(errors_, {{place_.file, member->key_line, member->key_column},
                                     "the key " + in_quotes(member->key) + " appears twice"});
        }
        return attach(std::move(node));
    }

    bool attach(Node node) {
        move_to(token_end_);
        node.end_line = place_.line;
        node.end_column = place_.column;
        (open_.empty() ? root_ : open_.back().items.emplace_back()) = std::move(node);
        return true;
    }

    const std::string& text_;
    std::istringstream stream_{
        text_};  // the parser does not say where values are, but this knows how far it read
    Diagnostics& errors_;
    Place place_;
    std::size_t offset_ = 0;  // of place_
    std::size_t token_end_ = 0;
    std::vector<Node> open_;
    Node next_;
    Node root_;
};

}  // namespace

std::optional<Node> read_json(const Path& file, Diagnostics& errors) {
    auto text = read_settings_text(file, errors);
    return text ? parse_json(std::move(*text), display_path(file), errors) : std::nullopt;
}

std::string json_quoted(const std::string& text) {
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::optional<Node> parse_json(std::string text, const std::string& name, Diagnostics& errors) {
    if (blank_extensions(text) > max_values) {
        errors.push_back({{name}, over_limit(max_values, "value")});
        return std::nullopt;
    }
    return TreeBuilder(text, name, errors).parse();
}

}  // namespace grader::formats
