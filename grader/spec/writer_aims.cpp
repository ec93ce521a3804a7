// The part of the Writer that keeps clear of the rules still to come.
#include <algorithm>

#include "spec/writer.hpp"

namespace grader::spec {

Range Writer::aimed(const Field& field, Range range) {
    for (const Expression& aim : field.aims) range = where_holds(field, range, aim->left, aim->right);
    for (const Budget& budget : field.budgets) {
        if (budget.is_minimum) range = within_budget(field, budget, range);
    }
    for (const Budget& budget : field.budgets) {
        if (!budget.is_minimum) range = within_budget(field, budget, range);
    }
    return range;
}

// Where lower <= upper, if that holds at just one end of the range; otherwise the whole range.
Range Writer::where_holds(const Field& field, Range range, const Expression& lower, const Expression& upper) {
    const auto holds = [&](Wide value) {
        slots[field.slot] = value;
        return value_of(lower) <= value_of(upper);
    };
    const bool at_low = holds(range.low);
    if (at_low == holds(range.high)) return range;
    Wide good = at_low ? range.low : range.high;
    Wide bad = at_low ? range.high : range.low;
    while (good - bad > 1 || bad - good > 1) {
        const Wide middle = (good + bad) >> 1;
        (holds(middle) ? good : bad) = middle;
    }
    return at_low ? Range{range.low, saturated(good)} : Range{saturated(good), range.high};
}

Range Writer::within_budget(const Field& field, const Budget& budget, Range range) {
    if (budget.cost->op == Op::constant) return range;
    const std::size_t outside = description.blocks[description.total_in(budget.total).scope].loop_depth;
    Wide later = 0;
    Wide passes = 1;
    for (std::size_t i = frames.size(); i > outside; --i) {
        const Frame& frame = frames[i - 1];
        later = calculate(Op::add, later, calculate(Op::multiply, frame.count - 1 - frame.index, passes));
        passes = calculate(Op::multiply, passes, frame.count);
    }
    const Wide left = value_of(budget.limit) - slots[budget.total];
    const bool is_plain = budget.cost->slot == field.slot;
    if (budget.is_minimum) {
        if (is_plain) range.low = range.nearest(left - calculate(Op::multiply, later, range.high));
        return range;
    }
    Wide share = left - calculate(Op::multiply, later, value_of(budget.reserve));
    if (states_[field.id].shares_evenly && left > 0) share = std::min(share, (left + later) / (later + 1));
    if (is_plain) return {range.low, range.nearest(share)};
    slots[field.slot] = range.low;
    if (value_of(budget.cost) > share) return {range.low, range.low};
    return where_holds(field, range, budget.cost, constant(share));
}

// False once a count() has reached its limit.
bool Writer::is_affordable(Index branch) const {
    for (const Index id : description.blocks[branch].statements[0].fields) {
        const Field& field = description.fields[id];
        if (field.low && field.high->op == Op::constant && field.low->value > field.high->value) return false;
        for (const Budget& budget : field.budgets) {
            if (!budget.is_minimum && budget.cost->op == Op::constant &&
                slots[budget.total] + budget.cost->value > value_of(budget.limit))
                return false;
        }
    }
    return true;
}

}  // namespace grader::spec
