#include "formats/config/problem.hpp"

namespace grader::formats {
namespace {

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

Expectation read_expected_verdicts(NodeReader& reader, const Node& node,
                                   const std::vector<Subtask>& subtasks) {
    if (node.kind != Node::Kind::object) return {.is_stated = true, .overall = read_verdicts(reader, node)};
    Expectation expectation{
        .is_stated = true, .overall = {}, .subtasks = std::vector<Verdicts>(subtasks.size(), {Verdict::AC})};
    for (const Node& member : node.items) {
        const Verdicts verdicts = read_verdicts(reader, member);
        if (const auto index = index_of(subtasks, member.key)) {
            expectation.subtasks[*index] = verdicts;
        } else {
            reader.key_error(member, unknown_subtask(subtasks, member.key));
        }
    }
    return expectation;
}

ScoreRange read_expected_range(NodeReader& reader, const Node& node) {
    const bool is_pair = node.kind == Node::Kind::list && node.items.size() == 2;
    if (!is_pair && node.kind != Node::Kind::number) {
        reader.wrong_kind(node, "a score, or the lowest and the highest as in [30, 50]");
        return {};
    }
    const auto end = [&](std::size_t index) {
        return to_points(reader.number(is_pair ? &node.items[index] : &node, 0, 1e12).value_or(0));
    };
    ScoreRange range{.subtask = node.key, .min = end(0)};
    range.max = is_pair ? end(1) : range.min;
    if (range.min > range.max) reader.error(node, "the lowest score comes first");
    // Tables show two decimals, so 33.33 stands for every score that they show that way.
    constexpr Points hundredth = one_point / 100;
    if (range.max % one_point != 0 && range.max % hundredth == 0) range.max += hundredth - 1;
    return range;
}

}  // namespace

Expectation read_expectation(EntryReader& reader, const Node& solution) {
    const std::vector<Subtask>& subtasks = reader.rules.subtasks;
    const Node* total = solution.find("score");
    const std::vector<Node>& parts = reader.members(solution.find("subtask_scores"));
    Expectation expectation;
    if (const Node* verdicts = solution.find("expect")) {
        expectation = read_expected_verdicts(reader, *verdicts, subtasks);
    } else if (total != nullptr || !parts.empty()) {
        expectation = {.is_stated = true, .overall = {}};
    }
    if (total != nullptr) {
        const ScoreRange range = read_expected_range(reader, *total);
        expectation.min_score = range.min;
        expectation.max_score = range.max;
    }
    for (const Node& part : parts) {
        if (!index_of(subtasks, part.key)) reader.key_error(part, unknown_subtask(subtasks, part.key));
        expectation.subtask_scores.push_back(read_expected_range(reader, part));
    }
    return expectation;
}

}  // namespace grader::formats
