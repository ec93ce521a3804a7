// "late" in config.json.
#include "formats/config/problem.hpp"

namespace grader::formats {
namespace {

Deadline read_deadline(NodeReader& reader, const Node* node) {
    const auto text = reader.string(node);
    if (!text) return {};
    const auto moment = parse_moment(*text);
    if (!moment)
        reader.wrong_kind(*node, R"(a time such as "2026-03-01 23:59" or "2026-03-01 23:59 +09:00")");
    return {moment.value_or(Moment{}), reader.place_of(*node)};
}

}  // namespace

std::optional<LatePolicy> read_late_policy(NodeReader& reader, const Node* node) {
    if (node == nullptr || !reader.object(*node, {"deadline", "percent_per_day", "extensions"}))
        return std::nullopt;
    LatePolicy policy{read_deadline(reader, reader.required(*node, "deadline")),
                      reader.number(reader.required(*node, "percent_per_day"), 0, 100).value_or(0)};
    for (const Node& student : reader.members(node->find("extensions"))) {
        Deadline own = read_deadline(reader, &student);
        if (!own.moment.offset) own.moment.offset = policy.deadline.moment.offset;
        policy.extensions.emplace_back(student.key, own);
    }
    return policy;
}

}  // namespace grader::formats
