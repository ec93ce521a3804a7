#include "workspace/config_edit.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "model/samples.hpp"

namespace grader::workspace {
namespace {

using formats::json_quoted;
using formats::Node;
using formats::NodeReader;
using Insertion = ConfigEdit::Insertion;

Insertion at_start_of(const Node& container, std::string text) {
    return {container.line, container.column + 1, std::move(text)};
}

std::size_t offset_of(const std::string& text, const Insertion& place) {
    std::size_t offset = text.starts_with("\xef\xbb\xbf") ? 3 : 0;
    for (int line = 1; line < place.line; ++line) offset = text.find('\n', offset) + 1;
    for (int column = 1; column < place.column && offset < text.size(); ++column) {
        for (++offset; (text[offset] & 0xc0) == 0x80;) ++offset;
    }
    return offset;
}

// Makes a list of a lone pattern first.
void add_pattern(const Node& tests, const std::string& name, std::vector<Insertion>& insertions) {
    const std::string item = json_quoted(name) + ", ";
    if (tests.kind == Node::Kind::list) return insertions.push_back(at_start_of(tests, item));
    append(insertions, {{tests.line, tests.column, "[" + item}, {tests.end_line, tests.end_column, "]"}});
}

Node parse_config(const std::string& text, const Path& config) {
    Diagnostics errors;
    const auto root = formats::parse_json(clean_text(text).value_or(""), display_path(config), errors);
    refuse_if_any(errors);
    return root.value_or(Node{});
}

bool any_pattern_matches(NodeReader& reader, const Node* patterns, const std::string& name) {
    return std::ranges::any_of(reader.one_or_more(patterns),
                               [&](const Node* pattern) { return glob_matches(pattern->text, name); });
}

// The stem itself, and the stem within each pattern of the wanted subtasks.
Strings candidate_names(NodeReader& reader, const Node& problem, const std::string& stem,
                        const Indexes& wanted) {
    const std::vector<Node>& subtasks = reader.list(problem.find("subtasks"));
    Strings names{stem};
    for (std::size_t i = 0; i < subtasks.size(); ++i) {
        for (const Node* pattern : reader.one_or_more(subtasks[i].find("tests"))) {
            const std::string name = replace_all(pattern->text, "*", stem);
            const bool stays_in_folder = name.find("..") == std::string::npos && !name.starts_with('/');
            if (contains(wanted, i) && name != pattern->text && stays_in_folder && !mentions_sample(name) &&
                !any_pattern_matches(reader, problem.find("samples"), name) &&
                name.find_first_of("?[\\\"") == std::string::npos)
                names.push_back(name);
        }
    }
    // For where the stem meets a pattern by chance, as stress-1 meets "s*".
    names.push_back("extra-" + stem);
    return names;
}

// What a test of this name needs in its problem's entry; nothing if no addition would do.
std::optional<std::vector<Insertion>> entries_for(NodeReader& reader, const Node& problem,
                                                  const std::string& name, const Indexes& wanted) {
    std::vector<Insertion> needed;
    const std::vector<Node>& subtasks = reader.list(problem.find("subtasks"));
    for (std::size_t i = 0; i < subtasks.size(); ++i) {
        const Node* patterns = subtasks[i].find("tests");
        const bool matches = any_pattern_matches(reader, patterns, name);
        if (matches && !contains(wanted, i)) return std::nullopt;
        if (!matches && contains(wanted, i) && patterns != nullptr && subtasks[i].find("where") == nullptr)
            add_pattern(*patterns, name, needed);
    }
    const Node* hidden = problem.find("hidden");
    const Node* samples = problem.find("samples");
    // A hidden test is no sample, whatever its name.
    if (hidden != nullptr && !reader.one_or_more(hidden).empty()) {
        if (!any_pattern_matches(reader, hidden, name)) add_pattern(*hidden, name, needed);
    } else if (any_pattern_matches(reader, samples, name)) {
        // A new "hidden" list would show every test outside it. That is safe only if "samples" is "*".
        if (hidden != nullptr || !any_pattern_matches(reader, samples, "")) return std::nullopt;
        needed.push_back(at_start_of(problem, "\"hidden\": [" + json_quoted(name) + "], "));
    }
    return needed;
}

}  // namespace

ConfigEdit::ConfigEdit(Path config, std::string blank) : config_(std::move(config)), text_(std::move(blank)) {
    Diagnostics errors;
    if (has_entry(config_) && formats::read_json(config_, errors)) old_text_ = text_ = read_file(config_);
    refuse_if_any(errors);
}

void ConfigEdit::insert(std::vector<Insertion> insertions) {
    if (insertions.empty()) return;
    if (contains(text_, '\0') || (contains(text_, '\r') && !contains(text_, '\n'))) {
        throw Refusal{{{{display_path(config_)},
                        "cannot add to this file; save it as UTF-8 with LF or CRLF line ends"}}};
    }
    std::ranges::stable_sort(insertions, {},
                             [](const Insertion& one) { return std::pair(one.line, one.column); });
    const bool uses_crlf = text_.find("\r\n") != std::string::npos;
    for (std::size_t i = insertions.size(); i-- > 0;) {
        text_.insert(offset_of(text_, insertions[i]),
                     replace_all(insertions[i].text, "\n", uses_crlf ? "\r\n" : "\n"));
    }
}

void ConfigEdit::add_problem(const std::string& name, const std::string& entry) {
    const Node root = parse_config(text_, config_);
    Diagnostics errors;
    NodeReader reader(config_, errors);
    const Node* problems = root.find("problems");
    if (problems == nullptr && root.kind == Node::Kind::object) {
        insert({at_start_of(root, root.items.empty() ? "\n  \"problems\": {}\n" : "\n  \"problems\": {},")});
        return add_problem(name, entry);
    }
    reader.required(root, "problems");
    for (const Node& problem : reader.members(problems)) {
        if (problem.key == name) reader.key_error(problem, "there is already a problem of this name");
    }
    refuse_if_any(errors);
    const std::string member = replace_all("\n" + json_quoted(name) + ": " + entry, "\n", "\n    ");
    if (problems->items.empty())
        return insert(
            {at_start_of(*problems, member + (problems->end_line == problems->line ? "\n  " : ""))});
    // A comment after the last problem stays on that problem's line.
    const Node& last = problems->items.back();
    const std::string line =
        split_lines(clean_text(text_).value_or("")).at(static_cast<std::size_t>(last.end_line - 1));
    const std::size_t end = offset_of(line, {1, last.end_column});
    if (!trim(line.substr(end)).starts_with("//"))
        return insert({{last.end_line, last.end_column, "," + member}});
    insert({{last.end_line, last.end_column, ","}, {last.end_line + 1, 1, member.substr(1) + "\n"}});
}

void ConfigEdit::set(const std::string& key, const std::string& value) {
    const Node root = parse_config(text_, config_);
    const Node* old = find_by(root.items, &Node::key, key);
    if (old == nullptr)
        return insert(
            {at_start_of(root, "\n  " + json_quoted(key) + ": " + value + (root.items.empty() ? "" : ","))});
    const std::size_t start = offset_of(text_, {old->line, old->column});
    const std::size_t size = offset_of(text_, {old->end_line, old->end_column}) - start;
    insert({{old->end_line, old->end_column, value}});
    text_.erase(start, size);
}

std::string ConfigEdit::register_test(const std::string& problem, const std::string& stem,
                                      const Indexes& wanted) {
    const Node root = parse_config(text_, config_);
    Diagnostics errors;
    NodeReader reader(config_, errors);
    const Node* entry = root["problems"].find(problem);
    if (entry == nullptr)
        throw Refusal{{{reader.place_of(root),
                        "the test was not saved: the problem " + problem + " is no longer here"}}};
    std::optional<std::pair<std::string, std::vector<Insertion>>> best;
    for (const std::string& name : candidate_names(reader, *entry, stem, wanted)) {
        const auto needed = entries_for(reader, *entry, name, wanted);
        if (needed && (!best || needed->size() < best->second.size())) best = {name, *needed};
    }
    if (!best || wanted.empty()) {
        reader.error(
            *entry,
            "the test was not saved: no name puts it in just the subtasks for which it is valid, and "
            "keeps it out of the samples");
    }
    refuse_if_any(errors);
    insert(best->second);
    return best->first;
}

void ConfigEdit::stage(UserFiles& files) const {
    if (!old_text_) {
        files.create(config_, text_);
    } else if (text_ != *old_text_) {
        files.edit(config_, *old_text_, text_);
    }
}

}  // namespace grader::workspace
