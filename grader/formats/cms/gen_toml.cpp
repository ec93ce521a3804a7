// gen/gen.toml: groups of tests, and subtasks that are groups with points.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "formats/cms/task.hpp"
#include "formats/folders/test_folder.hpp"

namespace grader::formats::cms {
namespace {

// Without an exponent or a needless point, as task-maker passes it.
std::string constant_text(const Node& constant) {
    if (constant.kind != Node::Kind::number || parse_integer(constant.text)) return constant.text;
    const auto value = static_cast<double>(parse_decimal(constant.text).value_or(0));
    char text[400];
    return {text, std::to_chars(text, text + sizeof text, value, std::chars_format::fixed).ptr};
}

class GenTomlReader {
public:
    GenTomlReader(Reader& reader, TestList& list, const Path& file, const Node& root)
        : reader_(reader), list_(list), nodes_(reader.reader_of(file)), root_(root) {}

    void read() {
        read_samples(root_.find("samples"));
        const std::vector<const Node*> subtasks = in_file_order(nodes_.required(root_, "subtask"));
        for (const Node* group : in_file_order(root_.find("group"))) read_group(*group);
        for (const Node* subtask : subtasks) read_group(*subtask);
        if (!reader_.errors.empty() || !reader_.has_room_for(groups_.size())) return;
        for (const Node* subtask : subtasks) read_subtask(*subtask);
        const Indexes unused = tests_in_no_subtask(reader_.rules.subtasks, reader_.rules.tests.size());
        const auto is_unused = [&](std::size_t test) { return std::ranges::binary_search(unused, test); };
        for (const auto& [name, group] : groups_) {
            if (reader_.errors.empty() && std::ranges::any_of(group.tests, is_unused))
                nodes_.error(root_, "no subtask includes the group " + in_quotes(name));
        }
    }

private:
    using Variables = std::map<std::string, std::string>;

    struct Group {
        Indexes tests;
        std::vector<const Node*> included;
    };

    // The order numbers the tests, and the parser sorts by name.
    std::vector<const Node*> in_file_order(const Node* table) {
        std::vector<const Node*> members;
        for (const Node& member : nodes_.members(table)) {
            if (member.kind == Node::Kind::object) {
                members.push_back(&member);
            } else {
                nodes_.wrong_kind(member, "a table");
            }
        }
        std::ranges::sort(members, {}, [](const Node* node) { return std::pair(node->line, node->column); });
        return members;
    }

    std::optional<Program> tool(const Node* named, const char* role, const Node& user) {
        const std::string name = "gen/" + nodes_.string(named).value_or(role);
        auto program = reader_.find_program({name}, role);
        if (!program && missing_.insert(name).second)
            nodes_.error(named != nullptr ? *named : user, fmt::format("there is no {} {}.*", role, name));
        return program;
    }

    Strings arguments(const Node& node, const Node& group, const Variables& variables) {
        Strings words = node.kind == Node::Kind::string ? split_words(node.text) : nodes_.words(&node);
        for (std::string& word : words) {
            if (!word.starts_with('$')) continue;
            const std::string name = word.substr(1);
            const Node* constant = find_inherited({&group, &root_}, name);
            if (variables.contains(name)) {
                word = variables.at(name);
            } else if (constant != nullptr && constant->kind != Node::Kind::list &&
                       constant->kind != Node::Kind::object) {
                word = constant_text(*constant);
            } else {
                nodes_.error(node, "there is no number or text called " + in_quotes(name));
            }
            if (!reader_.count_memory(nodes_.place_of(node), word.size())) return {};
        }
        return words;
    }

    void read_samples(const Node* samples) {
        if (samples == nullptr) return;
        const bool is_table = samples->kind == Node::Kind::object;
        if (is_table) nodes_.warner.object(*samples, {"num", "group_name", "pattern"});
        const auto count =
            nodes_.integer(is_table ? nodes_.required(*samples, "num") : samples, 0, max_tests);
        const std::string pattern = nodes_.string(samples->find("pattern"))
                                        .value_or("statement/" + reader_.problem.name + ".input$#.txt");
        Group& group = groups_[nodes_.string(samples->find("group_name")).value_or("samples")];
        for (std::int64_t i = 0; i < count.value_or(0) && reader_.goes_on(); ++i) {
            group.tests.push_back(reader_.rules.tests.size());
            list_.add_copy(nodes_.place_of(*samples), replace_all(pattern, "$#", std::to_string(i)), true);
        }
    }

    void read_group(const Node& node) {
        Group& group = groups_[node.key];
        for (const Node& name : nodes_.list(node.find("include"))) group.included.push_back(&name);
        for (const Node& file : nodes_.list(node.find("copy"))) {
            group.tests.push_back(reader_.rules.tests.size());
            list_.add_copy(nodes_.place_of(file), nodes_.string(&file).value_or(""));
        }
        for (const Node& test : nodes_.list(node.find("testcases"))) read_test(test, node);
    }

    void read_test(const Node& test, const Node& group) {
        const bool is_table = test.kind == Node::Kind::object;
        if (is_table) nodes_.warner.object(test, {"args", "generator", "repeat", "group_name"});
        const Node* words = is_table ? nodes_.required(test, "args") : &test;
        const auto count =
            nodes_.integer(find_inherited({&test, &group}, "repeat"), 0, max_tests).value_or(1);
        const auto generator = tool(find_inherited({&test, &group, &root_}, "generator"), "generator", test);
        const auto other_group = nodes_.string(test.find("group_name"));
        const std::size_t errors = reader_.errors.size();
        for (std::int64_t i = 0;
             i < count && words != nullptr && reader_.goes_on() && reader_.errors.size() == errors; ++i) {
            const std::size_t index = reader_.rules.tests.size();
            groups_[group.key].tests.push_back(index);
            if (other_group) groups_[*other_group].tests.push_back(index);
            list_.add_generated(nodes_.place_of(test), generator,
                                arguments(*words, group, {{"#", std::to_string(index)}}));
        }
    }

    Indexes tests_of(const std::string& subtask) {
        std::set<std::size_t> tests;
        std::set<std::string> seen{subtask};
        for (Strings open{subtask}; !open.empty() && reader_.goes_on();) {
            const Group& group = groups_.at(open.back());
            open.pop_back();
            tests.insert(group.tests.begin(), group.tests.end());
            for (const Node* name : group.included) {
                if (!seen.insert(name->text).second) continue;
                if (groups_.contains(name->text)) {
                    open.push_back(name->text);
                } else if (name->text == "*") {
                    for (const auto& other : groups_) open.push_back(other.first);
                } else {
                    nodes_.error(*name, "there is no group or subtask " + in_quotes(name->text));
                }
            }
        }
        return {tests.begin(), tests.end()};
    }

    void read_subtask(const Node& node) {
        const Node* score = nodes_.required(node, "score");
        list_.open_subtask(nodes_.place_of(score != nullptr ? *score : node),
                           score != nullptr ? score->text : "0", node.key);
        reader_.rules.subtasks.back().tests = tests_of(node.key);
        const auto validator = tool(find_inherited({&node, &root_}, "validator"), "validator", node);
        const Node* words = find_inherited({&node, &root_}, "validator_args");
        if (!validator) return;
        list_.validate_with(*validator, words == nullptr ? Strings{TestList::input_file, node.key}
                                                         : arguments(*words, node,
                                                                     {{"FILENAME#", TestList::input_file},
                                                                      {"SUBTASK_NAME#", node.key}}));
    }

    Reader& reader_;
    TestList& list_;
    SettingsReader nodes_;
    const Node& root_;
    std::map<std::string, Group> groups_;
    std::set<std::string> missing_;  // programs; each is reported once
};

}  // namespace

void read_gen_toml(Reader& reader, TestList& list) {
    const Path file = reader.root / "gen/gen.toml";
    if (const auto root = read_toml(file, reader.errors)) GenTomlReader(reader, list, file, *root).read();
}

}  // namespace grader::formats::cms
