#include "spec/conditions.hpp"

#include <algorithm>

#include "spec/spec.hpp"

namespace grader::spec {
namespace {

bool is_bare(const Expression& side, const Field& field, const Expression& other_side) {
    return side->op == Op::name && side->slot == field.slot && !contains(slots_in(other_side), field.slot);
}

// Whether the expression keeps its value from the moment that its last name is read.
bool is_settled(const Description& description, const Expression& expression) {
    for (const Index slot : slots_in(expression)) {
        for (const Index id : description.fields_of_slot[slot]) {
            if (description.fields[id].kind == Kind::counter) return false;
        }
    }
    return slots_in(expression, Op::total).empty();
}

// Whether it is made of sums and products of what is never negative.
bool only_grows(const Description& description, const Node& node) {
    if (node.op == Op::constant) return node.value >= 0;
    if (node.left)
        return (node.op == Op::add || node.op == Op::multiply) && only_grows(description, *node.left) &&
               only_grows(description, *node.right);
    for (const Index id : description.fields_of_slot[node.slot]) {
        const Node* low = description.fields[id].low.get();
        while (low->op == Op::max) low = low->left.get();
        if (low->op != Op::constant || low->value < 0) return false;
    }
    return true;
}

// Records that every pass through `block` needs lower <= upper.
void aim(Description& description, const Expression& lower, const Expression& upper, Index block) {
    constexpr std::size_t max_aims = 16;
    const Expression condition = combine(Op::at_most, lower, upper);
    if (condition->size > max_expression_size || !is_settled(description, condition)) return;
    for (const Index id : description.last_of(slots_in(condition), block)) {
        Field& field = description.fields[id];
        if (field.block != block || field.aims.size() >= max_aims) continue;
        field.aims.push_back(condition);
        if (is_bare(upper, field, lower)) aim(description, lower, field.high, block);
        if (is_bare(lower, field, upper) ||
            (!contains(slots_in(upper), field.slot) && only_grows(description, *lower)))
            aim(description, with_slot_replaced(lower, field.slot, field.low), upper, block);
    }
}

// Narrows the field's range if the rule has the field alone on one side.
void attach(Description& description, const Rule& rule, Field& field) {
    const Node& node = *rule.condition;
    const bool compares = node.op == Op::at_most || node.op == Op::equal;
    const bool on_left = compares && is_bare(node.left, field, node.right);
    const bool on_right = compares && is_bare(node.right, field, node.left);
    if ((on_left || on_right) && field.low->size + field.high->size < max_expression_size) {
        const Expression& limit = on_left ? node.right : node.left;
        if (on_left || node.op == Op::equal) field.high = combine(Op::min, field.high, limit);
        if (on_right || node.op == Op::equal) field.low = combine(Op::max, field.low, limit);
        const Expression possible = combine(Op::at_most, field.low, field.high);
        const bool may_be_absent = field.block != 0 || field.count;
        if (possible->op == Op::constant && possible->value == 0 && !may_be_absent)
            throw Mistake{rule.place, "no value of " + subject_of(field) + " meets " + rule.text};
        return;
    }
    field.rules.push_back(rule);
    if (!compares || node.left->op >= Op::at_most) return;
    aim(description, node.left, node.right, field.block);
    if (node.op == Op::equal) aim(description, node.right, node.left, field.block);
}

// The term with those of its fields at their lowest that lie within `scope`, from field `first` to `last`.
Expression at_lowest(const Description& description, Expression term, Index scope, Index first,
                     const Field& last) {
    for (Index id = last.id + 1; id-- > first && term->size <= max_expression_size;) {
        const Field& field = description.fields[id];
        const bool varies = field.block != scope || field.count;
        if (field.low && varies && description.is_within(field.block, scope) &&
            description.is_within(last.block, field.block))
            term = with_slot_replaced(term, field.slot, field.low);
    }
    return term->size <= max_expression_size ? term : constant(0);
}

void add_budgets(Description& description, const Expression& sum, const Expression& limit, bool is_minimum) {
    if (sum->op != Op::total || !slots_in(limit, Op::total).empty()) return;
    const Total& total = description.total_in(sum->slot);
    if (total.op != Op::add) return;
    for (const Index id : total.fields) {
        if (total.letter != 0) {
            description.fields[id].budgets.push_back(
                {total.slot, limit, is_minimum, constant(0), constant(0)});
            continue;
        }
        const Field& last = description.fields[id];
        const Block& block = description.blocks[last.block];
        const bool in_branch = last.block != total.scope && !block.is_loop;
        const Expression least = at_lowest(description, total.term, total.scope, 0, last);
        std::vector<Index> members{id};
        for (const Index slot : slots_in(total.term)) {
            const Field* earlier = description.visible(slot, last.block, id);
            if (earlier != nullptr && earlier->low && earlier->block == last.block)
                members.push_back(earlier->id);
        }
        for (const Index member : members) {
            Field& field = description.fields[member];
            if (!description.knows(slots_in(limit), field.block, member)) continue;
            const Expression cost = at_lowest(description, total.term, total.scope, member + 1, last);
            field.budgets.push_back({total.slot, limit, is_minimum, cost, in_branch ? constant(0) : least});
        }
        Expression terms = last.block == total.scope ? last.count : nullptr;
        if (block.parent == total.scope && !last.count) terms = block.count;
        if (!terms) continue;
        if (is_minimum) {
            if (total.term->slot == last.slot && last.high->op == Op::constant)
                aim(description, limit, combine(Op::multiply, terms, last.high), total.scope);
        } else if (least->op == Op::constant && least->value >= 0) {
            aim(description, combine(Op::multiply, terms, least), limit, total.scope);
            if (total.term->slot == last.slot && limit->op == Op::constant)
                aim(description, total.term, limit, last.block);
        }
    }
}

// A rule about totals or counters waits for its place, or for the end of the block that has its names.
void add_check(Description& description, const Rule& rule, Index block) {
    const std::vector<Index> names = slots_in(rule.condition);
    if (!description.knows(names, block)) {
        const std::vector<Index> last = description.last_of(names, block);
        if (last.size() != 1 || description.fields[last[0]].count)
            throw Mistake{rule.place, "the names in " + rule.text + " never have single values together"};
        block = description.fields[last[0]].block;
        const std::vector<Index> totals = slots_in(rule.condition, Op::total);
        for (Total& total : description.totals) {
            const auto is_inside = [&](Index id) {
                return description.is_within(description.fields[id].block, block);
            };
            if (contains(totals, total.slot) && std::ranges::all_of(total.fields, is_inside))
                total.scope = block;
        }
    }
    const Node& node = *rule.condition;
    if (node.op == Op::at_most || node.op == Op::equal) {
        add_budgets(description, node.left, node.right, false);
        add_budgets(description, node.right, node.left, true);
    }
    if (node.op == Op::equal) {
        add_budgets(description, node.right, node.left, false);
        add_budgets(description, node.left, node.right, true);
    }
    description.blocks[block].statements.push_back(
        {.type = Statement::Type::require, .place = rule.place, .rule = rule});
}

// max(a) <= 5 says a <= 5, which narrows a range.
Expression about_each_value(const Description& description, const Expression& condition) {
    if (condition->op != Op::at_most) return condition;
    const auto term_of = [&](const Expression& side, Op op, const Expression& other) -> Expression {
        if (side->op != Op::total || other->op != Op::constant) return side;
        const Total& total = description.total_in(side->slot);
        return total.op == op && total.scope == 0 ? total.term : side;
    };
    return combine(Op::at_most, term_of(condition->left, Op::max, condition->right),
                   term_of(condition->right, Op::min, condition->left));
}

Expression room_for_tuples(const Description& description, const Field& last) {
    Expression room = constant(1);
    for (const Index slot : last.tuple) {
        const Field* member = description.visible(slot, last.block, last.id + 1);
        if (member != nullptr && member->low && room->size < max_expression_size)
            room = combine(Op::multiply, room, plus(combine(Op::subtract, member->high, member->low), 1));
    }
    return room;
}

void add_graph_aims(Description& description, const Graph& graph, const Expression& edges, Index block) {
    const Expression fewest = plus(graph.vertices, -1);
    const Expression pairs = combine(Op::multiply, graph.vertices, fewest);
    if (graph.tree) return aim(description, constant(1), graph.vertices, block);
    if (graph.connected) aim(description, fewest, edges, block);
    if (graph.acyclic && !graph.directed) {
        aim(description, edges, fewest, block);
    } else if (graph.simple) {
        const bool both_ways = graph.directed && !graph.acyclic;
        aim(description, edges, both_ways ? pairs : combine(Op::divide, pairs, constant(2)), block);
    }
}

}  // namespace

void add_rule(Description& description, const Rule& rule, Index block) {
    const Node& node = *rule.condition;
    if (node.op == Op::both) {
        add_rule(description, {node.left, rule.text, rule.place}, block);
        add_rule(description, {node.right, rule.text, rule.place}, block);
        return;
    }
    if (node.op == Op::constant && node.value == 0) throw Mistake{rule.place, rule.text + " never holds"};
    const Rule each{block == 0 ? about_each_value(description, rule.condition) : rule.condition, rule.text,
                    rule.place};
    std::vector<Index> fields = description.last_of(slots_in(each.condition), block);
    // An array's own position does not change while its item is read.
    const Index position = fields.size() == 1 ? description.fields[fields[0]].position : none;
    if (!is_settled(description, position == none
                                     ? each.condition
                                     : with_slot_replaced(each.condition, position, constant(0))))
        fields.clear();
    if (fields.empty()) add_check(description, rule, block);
    for (const Index id : fields) attach(description, each, description.fields[id]);
}

void add_aims(Description& description) {
    for (Index i = 0; i < description.totals.size(); ++i) {
        description.blocks[description.totals[i].scope].totals.push_back(i);
        for (const Index id : description.totals[i].fields) description.fields[id].totals.push_back(i);
    }
    for (const Field& field : description.fields) {
        if (!field.low) continue;
        const bool differ =
            field.distinct || field.order == Order::increasing || field.order == Order::decreasing;
        const bool needs_room = differ && !field.is_word();
        const Block& block = description.blocks[field.block];
        const Expression room = plus(combine(Op::subtract, field.high, field.low), 1);
        if (field.count) {
            aim(description, constant(0), field.count, field.block);
            if (needs_room) aim(description, field.count, room, field.block);
        } else {
            aim(description, field.low, field.high, field.block);
            if (needs_room && block.count) aim(description, block.count, room, block.parent);
            if (!field.tuple.empty() && block.count)
                aim(description, block.count, room_for_tuples(description, field), block.parent);
        }
    }
    for (Index block = 0; block < description.blocks.size(); ++block) {
        for (const Statement& statement : description.blocks[block].statements) {
            if (statement.graph) add_graph_aims(description, *statement.graph, statement.value, block);
        }
    }
}

}  // namespace grader::spec
