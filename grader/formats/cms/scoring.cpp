// CMS's score types: Sum, GroupMin, GroupMul and GroupThreshold.
#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "formats/cms/task.hpp"
#include "formats/folders/test_folder.hpp"

namespace grader::formats::cms {
namespace {

constexpr std::size_t max_pattern_size = 1000;

// The tests that a group of score_type_parameters selects: by count, by pattern or by name.
class TestSelector {
public:
    TestSelector(const Rules& rules, NodeReader& nodes) : nodes_(nodes) {
        for (std::size_t i = 0; i < rules.tests.size(); ++i) by_name_[rules.tests[i].name] = i;
        next_ = by_name_.begin();
    }

    Indexes select(const Node& node) {
        Indexes tests = node.kind == Node::Kind::string ? matching(node)
                        : node.kind == Node::Kind::list ? named(node)
                                                        : following(node);
        std::ranges::sort(tests);
        tests.erase(std::unique(tests.begin(), tests.end()), tests.end());
        return tests;
    }

private:
    // In the order of their names as text, in which 1000 comes before 101.
    Indexes following(const Node& node) {
        Indexes tests;
        const auto count = nodes_.integer(&node, 0, max_tests).value_or(0);
        for (; std::ssize(tests) < count && next_ != by_name_.end(); ++next_) tests.push_back(next_->second);
        if (std::ssize(tests) < count) nodes_.error(node, "the groups have more tests than n_input");
        return tests;
    }

    Indexes named(const Node& node) {
        Indexes tests;
        for (const std::string& name : nodes_.words(&node)) {
            if (by_name_.contains(name)) {
                tests.push_back(by_name_.at(name));
            } else {
                nodes_.error(node,
                             "there is no test " + in_quotes(name) + "; they are called 000, 001 and so on");
            }
        }
        return tests;
    }

    // Tools write each test's name, as in 000|001 or ^(000|001)$, and such a pattern may be long.
    std::optional<Indexes> listed_in(std::string_view pattern) const {
        if (pattern.starts_with('^')) pattern.remove_prefix(1);
        const bool all_end = pattern.ends_with(")$");
        if (pattern.starts_with('(') && (all_end || pattern.ends_with(')'))) {
            pattern.remove_suffix(all_end ? 2 : 1);
            pattern.remove_prefix(pattern.starts_with("(?:") ? 3 : 1);
        }
        Indexes tests;
        for (std::string name : split(pattern, '|')) {
            const bool ends = all_end || name.ends_with('$');
            if (name.ends_with('$')) name.pop_back();
            if (name.starts_with('^')) name.erase(0, 1);
            if (name.size() < 3 || !std::ranges::all_of(name, is_digit)) return std::nullopt;
            for (auto at = by_name_.lower_bound(name);
                 at != by_name_.end() && (ends ? at->first == name : at->first.starts_with(name)); ++at)
                tests.push_back(at->second);
        }
        return tests;
    }

    Indexes matching(const Node& node) {
        if (auto listed = listed_in(node.text)) return *listed;
        if (node.text.size() > max_pattern_size) {
            nodes_.error(
                node, "the pattern is longer than the limit of " + count_of(max_pattern_size, "character"));
            return {};
        }
        Indexes tests;
        try {
            // This mode does not backtrack.
            const std::regex pattern(node.text, std::regex::ECMAScript | std::regex_constants::__polynomial);
            for (const auto& [name, index] : by_name_) {
                throw_if_interrupted();
                if (std::regex_search(name, pattern, std::regex_constants::match_continuous))
                    tests.push_back(index);
            }
        } catch (const std::regex_error&) {
            nodes_.error(node,
                         "the regular expression " + in_quotes(node.text) + " is wrong, or not supported");
        }
        return tests;
    }

    NodeReader& nodes_;
    std::map<std::string, std::size_t> by_name_;
    std::map<std::string, std::size_t>::const_iterator next_;
};

// A group is [points, tests, threshold], or a map of the same.
const Node* group_part(NodeReader& nodes, const Node& group, std::size_t position, std::string_view key) {
    if (group.kind == Node::Kind::object) return nodes.required(group, key);
    if (position < group.items.size()) return &group.items[position];
    nodes.error(group, fmt::format("this group has no {}, which is its item {}", key, position + 1));
    return nullptr;
}

// Subtasks that correspond to those of the list in gen/ keep their names, and so their validators.
void replace_subtasks(Reader& reader, std::vector<Subtask> stated, bool has_subtasks) {
    std::vector<Subtask>& listed = reader.rules.subtasks;
    auto& validations = reader.authoring.validations;
    const bool correspond = has_subtasks && listed.size() == stated.size();
    for (std::size_t i = 0; i < stated.size(); ++i)
        stated[i].name = correspond ? listed[i].name : std::to_string(i + 1);
    if (!correspond && !validations.empty()) {
        reader.warn(validations.begin()->second.front().call.program.file,
                    "the tests are not validated: gen/ does not list the subtasks of score_type_parameters");
        validations.clear();
    }
    listed = std::move(stated);
}

void read_groups(Reader& reader, NodeReader& nodes, const std::string& type, const Node& parameters,
                 bool has_subtasks) {
    Rules& rules = reader.rules;
    const std::vector<Node>& groups = nodes.list(&parameters);
    if (groups.empty() || groups.size() > max_subtasks)
        return nodes.error(parameters, "this must list from 1 to " + count_of(max_subtasks, "group"));
    if (!reader.has_room_for(groups.size())) return;
    TestSelector selector(rules, nodes);
    std::vector<Subtask> subtasks;
    std::vector<SubtaskChecking> checking(groups.size());
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const Node* tests = group_part(nodes, groups[i], 1, "testcases");
        subtasks.push_back(
            {.points =
                 to_points(nodes.number(group_part(nodes, groups[i], 0, "max_score"), 0, 1e7).value_or(0)),
             .tests = tests != nullptr ? selector.select(*tests) : Indexes{},
             .scoring = type == "GroupMul" ? Scoring::product : Scoring::min});
        if (type != "GroupThreshold") continue;
        checking[i].threshold = nodes.number(group_part(nodes, groups[i], 2, "threshold"), 0, 1e18);
        if (rules.judging_programs().empty() && checking[i].threshold.value_or(1) < 1)
            nodes.error(groups[i], "without a checker, no output can meet a threshold below 1");
    }
    if (const Indexes left = tests_in_no_subtask(subtasks, rules.tests.size()); !left.empty())
        reader.warn(nodes.place_of(parameters), fmt::format("no group holds {}, of which the first is {:03}",
                                                            count_of(left.size(), "test"), left.front()));
    replace_subtasks(reader, std::move(subtasks), has_subtasks);
    if (type == "GroupThreshold") check_by_subtask(rules, checking);
}

// Each test counts once, whichever subtasks hold it.
void read_sum(Reader& reader, NodeReader& nodes, const Node& parameters) {
    Rules& rules = reader.rules;
    const double each = nodes.number(&parameters, 0, 1e7).value_or(0);
    const auto held = total_of(rules.subtasks, [](const Subtask& subtask) { return subtask.tests.size(); });
    if (held != rules.tests.size()) replace_subtasks(reader, {subtask_of_all(rules.tests.size())}, false);
    double total = 0;
    for (Subtask& subtask : rules.subtasks) {
        const Points before = to_points(total);
        total += each * static_cast<double>(subtask.tests.size());
        subtask.points = to_points(total) - before;
        subtask.scoring = Scoring::sum;
    }
}

// What is left when task.yaml does not state the groups.
void read_plain_scoring(Reader& reader, const Settings& settings, NodeReader& nodes, bool has_subtasks) {
    std::vector<Subtask>& subtasks = reader.rules.subtasks;
    // task-maker sums a single subtask, except in gen.toml; CMS does so only if nothing calls it a subtask.
    const bool sums_single = !settings.is_for_cms && settings.file.extension() != ".toml";
    bool sums = !has_subtasks || (subtasks.size() == 1 && sums_single);
    if (const Node* type = settings.root.find("score_type")) {
        if (!contains(Strings{"sum", "Sum", "min", "GroupMin"}, type->text))
            nodes.error(*type, "the score type " + in_quotes(type->text) +
                                   " needs score_type_parameters and n_input, in task.yaml");
        if (settings.is_for_cms && sums != (lowercase(type->text) == "sum"))
            nodes.error(*type,
                        "task-maker obeys this, but CMS ignores it; add score_type_parameters and n_input, "
                        "or remove it");
        sums = lowercase(type->text) == "sum";
    }
    if (const Node* parameters = settings.root.find("score_type_parameters"))
        reader.warn(nodes.place_of(*parameters),
                    "this is passed over: it counts only in task.yaml, with score_type and n_input");
    if (!has_subtasks)
        subtasks.front().points =
            to_points(nodes.number(settings.root.find("total_value"), 0, 1e7).value_or(100));
    for (Subtask& subtask : subtasks) subtask.scoring = sums ? Scoring::sum : Scoring::min;
}

}  // namespace

void read_scoring(Reader& reader, const Settings& settings, bool has_subtasks) {
    NodeReader& nodes = settings.nodes;
    const Node* type = settings.root.find("score_type");
    const Node* parameters = settings.root.find("score_type_parameters");
    if (!settings.states_scores()) {
        read_plain_scoring(reader, settings, nodes, has_subtasks);
    } else if (type->text == "Sum") {
        read_sum(reader, nodes, *parameters);
    } else if (contains(Strings{"GroupMin", "GroupMul", "GroupThreshold"}, type->text)) {
        read_groups(reader, nodes, type->text, *parameters, has_subtasks);
    } else {
        nodes.error(*type, "the score type " + in_quotes(type->text) + " is not supported");
    }
    if (reader.errors.empty()) reader.drop_empty_subtasks(reader.problem.origin.defined_at);
}

}  // namespace grader::formats::cms
