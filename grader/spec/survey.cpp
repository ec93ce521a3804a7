#include "spec/survey.hpp"

#include <algorithm>

#include "spec/reader.hpp"

namespace grader::spec {
namespace {

bool limits_a_total(const Statement& statement) {
    const Expression& rule = statement.rule.condition;
    return rule && rule->op == Op::at_most && rule->left->op == Op::total && rule->right->op == Op::constant;
}

std::string shown_value(const Field& field, Int value) {
    std::string text;
    append_value(text, field, value);
    return text;
}

// Only its lines and kinds of values. A limit on a total stays, as a rule that always holds.
Description without_rules(Description description) {
    for (Field& field : description.fields) {
        // Its range may be what tells one branch, or one joined field, from the next.
        const bool decides = field.is_prefix || (description.ambiguous && field.block != 0 &&
                                                 !description.blocks[field.block].is_loop);
        field.rules.clear();
        field.pins.clear();
        field.tuple.clear();
        field.distinct = field.parents = false;
        field.order = Order::any;
        if (decides || !field.low || field.kind == Kind::choice) continue;
        field.parts.clear();
        field.low = constant(field.is_word() ? 1 : INT64_MIN);
        field.high = constant(INT64_MAX);
        field.is_trimmed = field.kind == Kind::real;
        for (std::size_t letter = '!'; field.kind == Kind::word && letter <= '~'; ++letter)
            field.letters.set(letter);
    }
    for (Block& block : description.blocks) {
        block.guard = {};
        for (Statement& statement : block.statements) {
            statement.graph.reset();
            if (statement.least) statement.value = constant(INT64_MAX);
            if (statement.type != Statement::Type::require) continue;
            Expression& rule = statement.rule.condition;
            rule = limits_a_total(statement) ? combine(Op::either, rule, constant(1)) : constant(1);
        }
    }
    return description;
}

class Surveyor final : public InputReader {
public:
    Surveyor(const Description& loose, const Description& stated, std::string_view input)
        : InputReader(loose, input), stated_(stated), seen_(stated.fields.size()) {}

    Survey found;

private:
    Int number(const Field& field, Range range) override {
        const std::size_t start = offset();
        const Int value = InputReader::number(field, range);
        note(stated_.fields[field.id], start, value);
        return value;
    }

    std::string_view word(const Field& field, Range length) override {
        const std::size_t start = offset();
        const std::string_view text = InputReader::word(field, length);
        note(stated_.fields[field.id], start, std::ssize(text));
        return text;
    }

    void passed(const Rule& rule) override {
        if (rule.condition->op != Op::either || value_of(rule.condition->left) != 0) return;
        const Node& limit = *rule.condition->left;
        const std::string& name = stated_.total_in(limit.left->slot).text;
        found.excesses.try_emplace({name, true}, Excess{name, std::to_string(saturated(value_of(limit.left))),
                                                        std::to_string(saturated(limit.right->value))});
    }

    void note(const Field& field, std::size_t start, Int value) {
        Seen& seen = seen_[field.id];
        if (!std::exchange(seen.any, true)) found.fields[start] = field.id;
        if (field.kind == Kind::choice || !field.greatest.empty()) return;
        for (const bool is_upper : {false, true}) {
            const Int limit = saturated(value_of(is_upper ? field.high : field.low));
            if (value == limit && !std::exchange(seen.reached[is_upper ? 1 : 0], true))
                found.reached.emplace_back(field.name, is_upper);
            if ((is_upper ? value > limit : value < limit) &&
                !std::exchange(seen.exceeded[is_upper ? 1 : 0], true))
                found.excesses.try_emplace(
                    {field.name, is_upper},
                    Excess{subject_of(field), shown_value(field, value), shown_value(field, limit)});
        }
    }

    struct Seen {
        bool any = false;
        bool reached[2] = {};
        bool exceeded[2] = {};
    };

    const Description& stated_;
    std::vector<Seen> seen_;  // by field
};

// By the field that is summed: the total's text, and the tightest limit.
std::map<Index, std::pair<std::string, Wide>> sum_limits(const Description& description) {
    std::map<Index, std::pair<std::string, Wide>> limits;
    for (const Block& block : description.blocks) {
        for (const Statement& statement : block.statements) {
            if (!limits_a_total(statement)) continue;
            const Node& rule = *statement.rule.condition;
            const Total& total = description.total_in(rule.left->slot);
            if (total.op != Op::add || total.term->op != Op::name || total.scope != 0) continue;
            Wide& limit = limits.try_emplace(total.fields.front(), total.text, infinite).first->second.second;
            limit = std::min(limit, rule.right->value);
        }
    }
    return limits;
}

}  // namespace

std::vector<Expression> limits_in(const Expression& bound, Op op) {
    if (bound->op != op) return {bound};
    std::vector<Expression> all = limits_in(bound->left, op);
    for (const Expression& limit : limits_in(bound->right, op)) {
        if (limit->op != Op::constant) {
            all.push_back(limit);
        } else if (all.front()->op == Op::constant) {
            all.front() = combine(op, all.front(), limit);
        } else {
            all.insert(all.begin(), limit);
        }
    }
    return all;
}

std::optional<Int> numeric_bound(const Field& field, bool is_upper) {
    if (!field.low || field.kind == Kind::choice || !field.greatest.empty()) return std::nullopt;
    const Expression limit =
        limits_in(is_upper ? field.high : field.low, is_upper ? Op::min : Op::max).front();
    return limit->op == Op::constant ? std::optional(saturated(limit->value)) : std::nullopt;
}

std::optional<Survey> survey(const Spec& spec, std::string_view input) {
    const Description loose = without_rules(spec.description());
    Surveyor surveyor(loose, spec.description(), input);
    return surveyor.read() ? std::nullopt : std::optional(std::move(surveyor.found));
}

std::map<Side, Excess> different_bounds(const Spec& spec, const Spec& other, std::string_view input) {
    std::map<Side, Excess> differences;
    const auto own = survey(spec, input);
    const auto theirs = survey(other, input);
    if (!own || !theirs) return differences;
    const auto own_sums = sum_limits(spec.description());
    const auto their_sums = sum_limits(other.description());
    for (const auto& [offset, id] : own->fields) {
        if (!theirs->fields.contains(offset)) continue;
        const Field& field = spec.description().fields[id];
        const Field& twin = other.description().fields[theirs->fields.at(offset)];
        if (field.is_word() != twin.is_word() || field.decimals != twin.decimals) continue;
        for (const bool is_upper : {false, true}) {
            const auto limit = numeric_bound(field, is_upper);
            const auto value = numeric_bound(twin, is_upper);
            if (limit && value && *limit != *value)
                differences[{field.name, is_upper}] = {subject_of(field), shown_value(twin, *value),
                                                       shown_value(field, *limit)};
        }
        if (!own_sums.contains(id) || !their_sums.contains(twin.id)) continue;
        const auto& [name, limit] = own_sums.at(id);
        const Wide value = their_sums.at(twin.id).second;
        if (value != limit)
            differences[{name, true}] = {name, std::to_string(saturated(value)),
                                         std::to_string(saturated(limit))};
    }
    return differences;
}

}  // namespace grader::spec
