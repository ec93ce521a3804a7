#include "spec/expression.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/text.hpp"

namespace grader::spec {
namespace {

Wide finite(Wide value) {
    return std::clamp(value, -infinite, infinite);
}

Wide product(Wide left, Wide right) {
    if (left == saturated(left) && right == saturated(right)) return finite(left * right);
    if (right == 0 || std::max(left, -left) <= infinite / std::max(right, -right)) return left * right;
    return (left < 0) == (right < 0) ? infinite : -infinite;
}

Wide quotient(Wide left, Wide right) {
    if (right == 0) return 0;
    return left / right - (left % right != 0 && (left < 0) != (right < 0) ? 1 : 0);
}

Wide raised(Wide base, Wide exponent) {
    Wide result = exponent < 0 ? 0 : 1;
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2 == 1) result = product(result, base);
        base = product(base, base);
    }
    return result;
}

Wide common_divisor(Wide left, Wide right) {
    while (right != 0) left = std::exchange(right, left % right);
    return std::max(left, -left);
}

void collect_slots(const Node& node, Op op, std::vector<Index>& slots) {
    if (node.op == op && !contains(slots, node.slot)) slots.push_back(node.slot);
    if (!node.left) return;
    collect_slots(*node.left, op, slots);
    collect_slots(*node.right, op, slots);
}

}  // namespace

// Miller and Rabin's test, which these bases make exact for 64 bits.
bool is_prime(Int value) {
    if (value < 2) return false;
    for (const Int base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
        if (value % base == 0) return value == base;
        const int halvings = std::countr_zero(static_cast<std::uint64_t>(value - 1));
        Wide power = 1;
        Wide square = base;
        for (Int left = (value - 1) >> halvings; left > 0; left /= 2, square = square * square % value) {
            if (left % 2 == 1) power = power * square % value;
        }
        bool passes = power == 1;
        for (int i = 0; i < halvings && !passes; ++i, power = power * power % value)
            passes = power == value - 1;
        if (!passes) return false;
    }
    return true;
}

Wide calculate(Op op, Wide left, Wide right) {
    switch (op) {
        case Op::add: return finite(left + right);
        case Op::subtract: return finite(left - right);
        case Op::multiply: return product(left, right);
        case Op::divide: return quotient(left, right);
        case Op::remainder: return right == 0 ? 0 : left - quotient(left, right) * right;
        case Op::power: return raised(left, right);
        case Op::min: return std::min(left, right);
        case Op::max: return std::max(left, right);
        case Op::gcd: return common_divisor(left, right);
        case Op::prime: return is_prime(saturated(left));
        case Op::at_most: return left <= right;
        case Op::equal: return left == right;
        case Op::unequal: return left != right;
        case Op::both: return left != 0 && right != 0;
        case Op::either: return left != 0 || right != 0;
        default: return 0;
    }
}

Wide evaluate_operation(const Node& node, const Slots& slots) {
    return calculate(node.op, evaluate(node.left, slots), evaluate(node.right, slots));
}

Expression constant(Wide value) {
    return std::make_shared<Node>(Node{Op::constant, value});
}

Expression slot_value(Op op, Index slot) {
    return std::make_shared<Node>(Node{op, 0, slot});
}

Expression combine(Op op, const Expression& left, const Expression& right) {
    if (left->op == Op::constant && right->op == Op::constant)
        return constant(calculate(op, left->value, right->value));
    return std::make_shared<Node>(Node{op, 0, none, left, right, left->size + right->size + 1});
}

Expression plus(const Expression& expression, Wide amount) {
    return amount == 0 ? expression : combine(Op::add, expression, constant(amount));
}

Expression with_slot_replaced(const Expression& expression, Index slot, const Expression& replacement) {
    if (!expression->left) return expression->slot == slot ? replacement : expression;
    return combine(expression->op, with_slot_replaced(expression->left, slot, replacement),
                   with_slot_replaced(expression->right, slot, replacement));
}

std::vector<Index> slots_in(const Expression& expression, Op op) {
    std::vector<Index> slots;
    collect_slots(*expression, op, slots);
    return slots;
}

}  // namespace grader::spec
