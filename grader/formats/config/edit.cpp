#include "formats/config/edit.hpp"

#include <sys/file.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/interrupt.hpp"
#include "formats/syntax/json_file.hpp"

namespace grader::formats {
namespace {

struct Insertion {
    int line;
    int column;
    std::string text;
};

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

// The insertions are in the order of the file.
bool insert(const Path& config, const std::vector<Insertion>& insertions, Diagnostics& errors) {
    if (insertions.empty()) return true;
    std::string text = read_file(config);
    if (contains(text, '\0') || (contains(text, '\r') && !contains(text, '\n'))) {
        errors.push_back(
            {{display_path(config)}, "cannot add to this file; save it as UTF-8 with LF or CRLF line ends"});
        return false;
    }
    const bool uses_crlf = text.find("\r\n") != std::string::npos;
    for (std::size_t i = insertions.size(); i-- > 0;) {
        text.insert(offset_of(text, insertions[i]),
                    replace_all(insertions[i].text, "\n", uses_crlf ? "\r\n" : "\n"));
    }
    replace_file(config, text);
    return true;
}

// Makes a list of a lone pattern first.
void add_pattern(const Node& tests, const std::string& name, std::vector<Insertion>& insertions) {
    const std::string item = "\"" + name + "\", ";
    if (tests.kind == Node::Kind::list) return insertions.push_back(at_start_of(tests, item));
    append(insertions, {{tests.line, tests.column, "[" + item}, {tests.end_line, tests.end_column, "]"}});
}

const Node* descend(const Node* node, const Strings& keys) {
    for (const std::string& key : keys) node = node != nullptr ? node->find(key) : nullptr;
    return node;
}

}  // namespace

// On its folder, since the file itself is replaced, and may not exist yet.
Fd lock_config(const Path& config) {
    Fd folder = open_file(real_path(config).parent_path(), O_RDONLY | O_DIRECTORY);
    while (::flock(folder.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        throw_if_interrupted();
        ::usleep(2000);
    }
    return folder;
}

bool add_problem(const Path& config, const std::string& name, const std::string& entry, Diagnostics& errors) {
    const auto root = read_json(config, errors);
    if (!root) return false;
    NodeReader reader(config, errors);
    const Node* problems = root->find("problems");
    if (problems == nullptr && root->kind == Node::Kind::object && errors.empty()) {
        const std::string empty = root->items.empty() ? "\n  \"problems\": {}\n" : "\n  \"problems\": {},";
        return insert(config, {at_start_of(*root, empty)}, errors) &&
               add_problem(config, name, entry, errors);
    }
    reader.required(*root, "problems");
    for (const Node& problem : reader.members(problems)) {
        if (problem.key == name) reader.key_error(problem, "there is already a problem of this name");
    }
    if (!errors.empty()) return false;

    const std::string member = replace_all("\n\"" + name + "\": " + entry, "\n", "\n    ");
    if (problems->items.empty())
        return insert(config,
                      {at_start_of(*problems, member + (problems->end_line == problems->line ? "\n  " : ""))},
                      errors);
    // A comment after the last problem stays on that problem's line.
    const Node& last = problems->items.back();
    const std::string line = split_lines(clean_text(read_file(config)).value_or(""))
                                 .at(static_cast<std::size_t>(last.end_line - 1));
    const std::size_t end = offset_of(line, {1, last.end_column});
    if (!trim(line.substr(end)).starts_with("//"))
        return insert(config, {{last.end_line, last.end_column, "," + member}}, errors);
    return insert(config,
                  {{last.end_line, last.end_column, ","}, {last.end_line + 1, 1, member.substr(1) + "\n"}},
                  errors);
}

bool enrol_test(const Path& config, const std::string& problem, const std::string& stem,
                const Indexes& wanted, const std::function<void(const std::string&)>& write_test,
                Diagnostics& errors) {
    const Fd lock = lock_config(config);
    const auto root = read_json(config, errors);
    if (!root) return false;
    const Node* subtasks = descend(&*root, {"problems", problem, "subtasks"});
    if (subtasks == nullptr || subtasks->items.empty()) {
        write_test(stem);
        return true;
    }

    NodeReader reader(config, errors);
    const auto patterns_of = [&](std::size_t subtask) {
        return reader.one_or_more(subtasks->items[subtask].find("tests"));
    };
    Strings names{stem};
    for (const std::size_t subtask : wanted) {
        for (const Node* pattern : patterns_of(subtask)) {
            const std::string name = replace_all(pattern->text, "*", stem);
            // It is no sample, and must stay in the folder of tests.
            const bool is_apt = name.find("sample") == std::string::npos &&
                                name.find("..") == std::string::npos && !name.starts_with('/');
            if (name != pattern->text && is_apt && name.find_first_of("?[\\\"") == std::string::npos)
                names.push_back(name);
        }
    }
    std::optional<std::pair<std::string, std::vector<Insertion>>> best;
    for (const std::string& name : names) {
        std::vector<Insertion> needed;
        bool intrudes = false;
        for (std::size_t subtask = 0; subtask < subtasks->items.size(); ++subtask) {
            const auto patterns = patterns_of(subtask);
            const bool matches = std::any_of(patterns.begin(), patterns.end(), [&](const Node* pattern) {
                return glob_matches(pattern->text, name);
            });
            intrudes = intrudes || (matches && !contains(wanted, subtask));
            if (!matches && contains(wanted, subtask) && !patterns.empty() &&
                subtasks->items[subtask].find("where") == nullptr)
                add_pattern(*subtasks->items[subtask].find("tests"), name, needed);
        }
        if (!intrudes && (!best || needed.size() < best->second.size())) best = {name, needed};
    }
    if (!best || wanted.empty()) {
        reader.error(*subtasks,
                     "the case was not saved: no name puts it in just the subtasks for which it is valid");
        return false;
    }
    write_test(best->first);
    return insert(config, best->second, errors);
}

}  // namespace grader::formats
