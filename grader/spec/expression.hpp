// Integer expressions over a spec's names. Conditions give 0 or 1.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace grader::spec {

using Int = std::int64_t;
__extension__ using Wide = __int128;  // so that 2^63-1, and sums and products of values, are exact
using Index = std::size_t;

constexpr Index none = SIZE_MAX;
constexpr Wide infinite = Wide{1} << 120;  // arithmetic saturates here

enum class Op {
    constant,
    name,
    total,  // such as sum(n)
    add,
    subtract,
    multiply,
    divide,
    remainder,
    power,
    min,
    max,
    gcd,
    at_most,
    equal,
    unequal,
    both,
    either,
    prime,  // of the left operand
};

struct Node;
using Expression = std::shared_ptr<const Node>;

struct Node {
    Op op = Op::constant;
    Wide value = 0;
    Index slot = none;  // where a name's or a total's value is kept
    Expression left;
    Expression right;
    std::size_t size = 1;
};

using Slots = std::vector<Wide>;

Expression constant(Wide value);
Expression slot_value(Op op, Index slot);
Expression combine(Op op, const Expression& left, const Expression& right);
Expression plus(const Expression& expression, Wide amount);
Expression with_slot_replaced(const Expression& expression, Index slot, const Expression& replacement);

// The slots that nodes of kind `op` read, each once.
std::vector<Index> slots_in(const Expression& expression, Op op = Op::name);

bool is_prime(Int value);

// Division rounds down. Dividing by zero gives 0, and so does a negative exponent.
Wide calculate(Op op, Wide left, Wide right);

Wide evaluate_operation(const Node& node, const Slots& slots);

inline Wide evaluate(const Expression& node, const Slots& slots) {
    if (node->op == Op::constant) return node->value;
    return node->left ? evaluate_operation(*node, slots) : slots[node->slot];
}

constexpr Int saturated(Wide value) {
    if (value > INT64_MAX) return INT64_MAX;
    return value < INT64_MIN ? INT64_MIN : static_cast<Int>(value);
}

}  // namespace grader::spec
