// "subtasks" and "rounding" in config.json.

#include <algorithm>

#include "formats/config/problem.hpp"
#include "formats/folders/test_folder.hpp"

namespace grader::formats {
namespace {

Subtask read_subtask(EntryReader& reader, const Node& node) {
    if (!reader.object(node, {"name", "points", "tests", "scoring", "threshold", "requires", "includes",
                              "validator_args", "checker_args", "where"}))
        return {};
    const bool gets_tests =
        node.find("where") != nullptr || !reader.one_or_more(node.find("includes")).empty();
    const Node* patterns = gets_tests ? node.find("tests") : reader.required(node, "tests");
    if (patterns != nullptr && reader.one_or_more(patterns).empty())
        reader.error(*patterns, "a subtask needs at least one test");
    Subtask subtask{.name = reader.string(reader.required(node, "name")).value_or(""),
                    .points = to_points(reader.number(reader.required(node, "points"), 0, 1e9).value_or(0)),
                    .tests = reader.matching_tests(patterns),
                    .validator_arguments = reader.words(node.find("validator_args"))};
    const std::string scoring = lowercase(reader.string(node.find("scoring")).value_or("min"));
    // A threshold makes each test pass or fail, which leaves the rest to "min".
    if (scoring == "threshold") {
        reader.required(node, "threshold");
    } else if (const auto known = parse_scoring(scoring)) {
        subtask.scoring = *known;
    } else {
        reader.wrong_kind(*node.find("scoring"), R"("min", "sum", "max", "product" or "threshold")");
    }
    return subtask;
}

Indexes named_subtasks(NodeReader& reader, const Node* names, const std::vector<Subtask>& subtasks) {
    Indexes indexes;
    for (const Node* item : reader.one_or_more(names)) {
        const auto name = reader.string(item);
        if (!name) continue;
        if (const auto index = index_of(subtasks, *name)) {
            indexes.push_back(*index);
        } else {
            reader.error(*item, unknown_subtask(subtasks, *name));
        }
    }
    return indexes;
}

void read_links(NodeReader& reader, const std::vector<Node>& nodes, std::vector<Subtask>& subtasks) {
    for (std::size_t i = 0; i < subtasks.size(); ++i) {
        subtasks[i].required = named_subtasks(reader, nodes[i].find("requires"), subtasks);
        subtasks[i].included = named_subtasks(reader, nodes[i].find("includes"), subtasks);
    }
    for (const std::size_t looped : close_requirements(subtasks)) {
        reader.error(*nodes[looped].find("requires"), "the subtask " + in_quotes(subtasks[looped].name) +
                                                          " requires itself, directly or through others");
    }
}

SubtaskChecking read_checking(NodeReader& reader, const std::vector<Node>& nodes, bool has_conditions,
                              Rules& rules) {
    std::vector<SubtaskChecking> checking;
    for (const Node& node : nodes) {
        checking.push_back(
            {reader.words(node.find("checker_args")), reader.number(node.find("threshold"), 0, 1e18)});
        const char* fault =
            rules.judging_programs().empty() ? "needs a checker program, an interactor or a manager"
            : has_conditions                 ? R"(needs every subtask to name its "tests", without "where")"
            : node.find("tests") == nullptr  ? R"(applies to "tests", not to those that a subtask includes)"
                                             : nullptr;
        for (const Node* given : {node.find("checker_args"), node.find("threshold")}) {
            if (given != nullptr && fault != nullptr)
                reader.key_error(*given, in_quotes(given->key) + " " + fault);
        }
    }
    check_by_subtask(rules, checking);
    return checking.back();
}

std::optional<Rounding> read_rounding(NodeReader& reader, const Node* node) {
    if (node == nullptr || !reader.object(*node, {"decimals", "mode"})) return std::nullopt;
    const std::string mode = lowercase(reader.string(node->find("mode")).value_or("half-even"));
    const auto* found = std::ranges::find(rounding_mode_names, mode);
    if (found == std::end(rounding_mode_names)) {
        reader.wrong_kind(*node->find("mode"), R"("down", "half-up" or "half-even")");
        return std::nullopt;
    }
    return Rounding{static_cast<int>(reader.integer(node->find("decimals"), 0, max_decimals).value_or(0)),
                    static_cast<Rounding::Mode>(found - rounding_mode_names)};
}

void check_coverage(EntryReader& reader) {
    Strings names;
    for (const std::size_t test : tests_in_no_subtask(reader.rules.subtasks, reader.rules.tests.size()))
        names.push_back(reader.rules.tests[test].name);
    if (!names.empty())
        reader.error(reader.entry["subtasks"],
                     count_of(names.size(), "test") + " in no subtask: " + clip(join(names, ", "), 300));
}

}  // namespace

SubtaskChecking read_subtasks(EntryReader& reader) {
    const Node& problem = reader.entry;
    Rules& rules = reader.rules;
    rules.rounding = read_rounding(reader, problem.find("rounding"));
    const Node* list = problem.find("subtasks");
    const std::vector<Node>& nodes = reader.list(list);
    if (nodes.size() > max_subtasks) reader.error(*list, over_limit(max_subtasks, "subtask"));
    std::vector<Subtask>& subtasks = rules.subtasks;
    if (nodes.empty() || nodes.size() > max_subtasks) {
        subtasks = {subtask_of_all(rules.tests.size())};
        return {};
    }

    for (const Node& node : nodes) {
        Subtask subtask = read_subtask(reader, node);
        if (!subtask.name.empty() && index_of(subtasks, subtask.name)) {
            reader.error(node, "there is already a subtask called " + in_quotes(subtask.name));
        }
        if (!subtask.validator_arguments.empty() && problem.find("validator") == nullptr) {
            reader.key_error(*node.find("validator_args"), R"("validator_args" needs a "validator")");
        }
        // The best score comes from the history alone, without the inputs.
        if (rules.is_output_only() && node.find("where") != nullptr)
            reader.key_error(*node.find("where"),
                             R"(the subtasks of an output-only problem name their "tests")");
        subtasks.push_back(std::move(subtask));
    }
    read_links(reader, nodes, subtasks);
    const bool has_conditions =
        std::ranges::any_of(nodes, [](const Node& node) { return node.find("where") != nullptr; });
    SubtaskChecking last = read_checking(reader, nodes, has_conditions, rules);
    include_tests(subtasks);
    // With a condition, the rest is known only once the inputs have been made.
    if (has_conditions) return last;
    check_coverage(reader);
    for (std::size_t i = 0; i < subtasks.size(); ++i) {
        if (subtasks[i].tests.empty() && !subtasks[i].included.empty())
            reader.error(nodes[i], "a subtask needs at least one test");
    }
    return last;
}

}  // namespace grader::formats
