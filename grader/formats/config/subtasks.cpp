#include "formats/config/subtasks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/printable.hpp"
#include "formats/folders/test_folder.hpp"

namespace grader::formats {
namespace {

Subtask read_subtask(NodeReader& reader, const Node& node, const std::vector<TestCase>& tests) {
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
                    .tests = matching_tests(reader, patterns, tests),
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
        for (const char* key : {"checker_args", "threshold"}) {
            const Node* given = node.find(key);
            if (given == nullptr) continue;
            if (rules.judging_programs().empty()) {
                reader.key_error(
                    *given, fmt::format(R"("{}" needs a checker program, an interactor or a manager)", key));
            } else if (has_conditions) {
                reader.key_error(
                    *given,
                    fmt::format(R"("{}" needs every subtask to name its "tests", without "where")", key));
            } else if (node.find("tests") == nullptr) {
                reader.key_error(
                    *given,
                    fmt::format(R"("{}" applies to "tests", not to those that a subtask includes)", key));
            }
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

}  // namespace

Indexes matching_tests(NodeReader& reader, const Node* patterns, const std::vector<TestCase>& tests) {
    std::vector<bool> matched(tests.size());
    for (const Node* item : reader.one_or_more(patterns)) {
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

SubtaskChecking read_subtasks(NodeReader& reader, const Node& problem, Rules& rules) {
    rules.rounding = read_rounding(reader, problem.find("rounding"));
    const Node* list = problem.find("subtasks");
    const std::vector<Node>& nodes = reader.list(list);
    if (nodes.size() > max_subtasks)
        reader.error(*list, "more than the limit of " + count_of(max_subtasks, "subtask"));
    std::vector<Subtask>& subtasks = rules.subtasks;
    if (nodes.empty() || nodes.size() > max_subtasks) {
        subtasks = {subtask_of_all(rules.tests.size())};
        return {};
    }

    for (const Node& node : nodes) {
        Subtask subtask = read_subtask(reader, node, rules.tests);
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
    check_coverage(reader, *list, subtasks, rules.tests);
    for (std::size_t i = 0; i < subtasks.size(); ++i) {
        if (subtasks[i].tests.empty() && !subtasks[i].included.empty())
            reader.error(nodes[i], "a subtask needs at least one test");
    }
    return last;
}

}  // namespace grader::formats
