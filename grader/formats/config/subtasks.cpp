#include "formats/config/subtasks.hpp"

#include <algorithm>

#include "base/printable.hpp"
#include "formats/folders/test_folder.hpp"

namespace grader::formats {
namespace {

Indexes matching_tests(NodeReader& reader, const Node* patterns, const std::vector<TestCase>& tests) {
    std::vector<bool> matched(tests.size());
    const std::vector<const Node*> items = reader.one_or_more(patterns);
    if (patterns != nullptr && items.empty()) reader.error(*patterns, "a subtask needs at least one test");
    for (const Node* item : items) {
        const auto pattern = reader.string(item);
        bool matches_any = false;
        for (std::size_t i = 0; pattern && i < tests.size(); ++i) {
            if (glob_matches(*pattern, tests[i].name)) matched[i] = matches_any = true;
        }
        if (pattern && !matches_any)
            reader.error(*item, "the pattern " + in_quotes(*pattern) + " matches no test");
    }
    Indexes indexes;
    for (std::size_t i = 0; i < tests.size(); ++i) {
        if (matched[i]) indexes.push_back(i);
    }
    return indexes;
}

Subtask read_subtask(NodeReader& reader, const Node& node, const std::vector<TestCase>& tests) {
    if (!reader.object(node, {"name", "points", "tests", "scoring", "requires", "validator_args", "where"}))
        return {};
    Subtask subtask{
        .name = reader.string(reader.required(node, "name")).value_or(""),
        .points = to_points(reader.number(reader.required(node, "points"), 0, 1e9).value_or(0)),
        .tests = matching_tests(
            reader, node.find("where") != nullptr ? node.find("tests") : reader.required(node, "tests"),
            tests),
        .validator_arguments = reader.words(node.find("validator_args"))};
    const auto scoring = parse_scoring(reader.string(node.find("scoring")).value_or("min"));
    if (scoring) {
        subtask.scoring = *scoring;
    } else {
        reader.wrong_kind(*node.find("scoring"), R"("min", "sum" or "max")");
    }
    return subtask;
}

void read_requirements(NodeReader& reader, const std::vector<Node>& nodes, std::vector<Subtask>& subtasks) {
    for (std::size_t i = 0; i < subtasks.size(); ++i) {
        for (const Node* item : reader.one_or_more(nodes[i].find("requires"))) {
            const auto name = reader.string(item);
            if (!name) continue;
            const auto index = index_of(subtasks, *name);
            if (index) {
                subtasks[i].required.push_back(*index);
            } else {
                reader.error(*item, unknown_subtask(subtasks, *name));
            }
        }
    }
    for (const std::size_t looped : close_requirements(subtasks)) {
        reader.error(*nodes[looped].find("requires"), "the subtask " + in_quotes(subtasks[looped].name) +
                                                          " requires itself, directly or through others");
    }
}

void check_coverage(NodeReader& reader, const Node& node, const std::vector<Subtask>& subtasks,
                    const std::vector<TestCase>& tests) {
    std::vector<bool> covered(tests.size());
    for (const Subtask& subtask : subtasks) {
        for (const std::size_t test : subtask.tests) covered[test] = true;
    }
    Strings names;
    for (std::size_t i = 0; i < tests.size(); ++i) {
        if (!covered[i]) names.push_back(tests[i].name);
    }
    if (!names.empty())
        reader.error(node,
                     count_of(names.size(), "test") + " in no subtask: " + clip(join(names, ", "), 300));
}

Verdicts read_verdicts(NodeReader& reader, const Node& node) {
    Verdicts verdicts;
    const std::vector<const Node*> items = reader.one_or_more(&node);
    if (items.empty()) reader.error(node, "an empty list allows no verdict");
    for (const Node* item : items) {
        const auto verdict = parse_verdict(item->text);
        if (verdict && *verdict != Verdict::JE && *verdict != Verdict::SKIP) {
            verdicts.push_back(*verdict);
        } else {
            reader.wrong_kind(*item, "AC, PC, WA, TLE, MLE, OLE, RE or CE");
        }
    }
    return verdicts;
}

}  // namespace

std::vector<Subtask> read_subtasks(NodeReader& reader, const Node& problem,
                                   const std::vector<TestCase>& tests) {
    const Node* list = problem.find("subtasks");
    const std::vector<Node>& nodes = reader.list(list);
    if (nodes.size() > max_subtasks)
        reader.error(*list, "more than the limit of " + count_of(max_subtasks, "subtask"));
    if (nodes.empty() || nodes.size() > max_subtasks) return {subtask_of_all(tests.size())};

    std::vector<Subtask> subtasks;
    for (const Node& node : nodes) {
        Subtask subtask = read_subtask(reader, node, tests);
        if (!subtask.name.empty() && index_of(subtasks, subtask.name)) {
            reader.error(node, "there is already a subtask called " + in_quotes(subtask.name));
        }
        if (!subtask.validator_arguments.empty() && problem.find("validator") == nullptr) {
            reader.key_error(*node.find("validator_args"), R"("validator_args" needs a "validator")");
        }
        subtasks.push_back(std::move(subtask));
    }
    read_requirements(reader, nodes, subtasks);
    // With a condition, that is known only once the inputs have been made.
    if (std::none_of(nodes.begin(), nodes.end(),
                     [](const Node& node) { return node.find("where") != nullptr; }))
        check_coverage(reader, *list, subtasks, tests);
    return subtasks;
}

Expectation read_expectation(NodeReader& reader, const Node* node, const std::vector<Subtask>& subtasks) {
    if (node == nullptr) return {};
    if (node->kind != Node::Kind::object) return {.is_stated = true, .overall = read_verdicts(reader, *node)};
    Expectation expectation{
        .is_stated = true, .overall = {}, .subtasks = std::vector<Verdicts>(subtasks.size(), {Verdict::AC})};
    for (const Node& member : node->items) {
        const Verdicts verdicts = read_verdicts(reader, member);
        const auto index = index_of(subtasks, member.key);
        if (index) {
            expectation.subtasks[*index] = verdicts;
        } else {
            reader.key_error(member, unknown_subtask(subtasks, member.key));
        }
    }
    return expectation;
}

}  // namespace grader::formats
