// The part of the Writer that keeps clear of the rules still to come.
#include <algorithm>
#include <span>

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

// How many more terms the total will get, if the later passes of the loops are like these.
Wide Writer::passes_after(const Total& total) const {
    Wide later = 0;
    Wide passes = 1;
    for (std::size_t i = frames.size(); i > description.blocks[total.scope].loop_depth; --i) {
        const Frame& frame = frames[i - 1];
        later = calculate(Op::add, later, calculate(Op::multiply, frame.count - 1 - frame.index, passes));
        passes = calculate(Op::multiply, passes, frame.count);
    }
    return later;
}

Range Writer::within_budget(const Field& field, const Budget& budget, Range range) {
    if (budget.cost->op == Op::constant) return range;
    const Wide later = passes_after(description.total_in(budget.total));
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

// An edge is turned round if a rule on its ends wants that.
Int Writer::next_end(const Field& field) {
    const auto fits = [&](const Field& end, Int value) {
        return range_of(end).nearest(value) == value && is_allowed(end, value);
    };
    if (next_end_ % 2 == 0 && !(fits(field, edge_ends_[next_end_]) &&
                                fits(description.fields[field.id + 1], edge_ends_[next_end_ + 1])))
        std::swap(edge_ends_[next_end_], edge_ends_[next_end_ + 1]);
    return edge_ends_[next_end_++];
}

// For the big integer that the output has from `start` on.
void Writer::keep_in_bounds(const Field& field, std::size_t start) {
    const auto digits = [&] { return std::string_view(output).substr(start); };
    if (is_below(field.greatest, digits()) && dice_.chance(70)) output.pop_back();
    if (is_below(field.greatest, digits())) output.replace(start, none, field.greatest);
    if (is_below(digits(), field.least)) output.replace(start, none, field.least);
}

// Changes the word that the output has from `start` on, where a limit on count(word, "S") calls for it.
void Writer::meet_quotas(const Field& field, std::size_t start) {
    const auto letter_of = [&](const Budget& budget) { return description.total_in(budget.total).letter; };
    std::string fillers = field.alphabet;
    for (const Budget& budget : field.budgets) {
        if (!budget.is_minimum) std::erase(fillers, letter_of(budget));
    }
    const std::span<char> word(output.data() + start, output.size() - start);
    for (const bool is_minimum : {false, true}) {
        for (const Budget& budget : field.budgets) {
            const char letter = letter_of(budget);
            if (letter == 0 || budget.is_minimum != is_minimum || word.empty() || fillers.empty()) continue;
            const Wide later = passes_after(description.total_in(budget.total));
            const Wide left = std::clamp<Wide>(value_of(budget.limit) - slots[budget.total], 0, INT32_MAX);
            // This word's share, rounded up or down at random. The last takes all that is left.
            const Wide share = (left + dice_.in({0, saturated(later)})) / (later + 1);
            Wide excess = std::ranges::count(word, letter) - share;
            if (!is_minimum && excess > 0) {
                std::ranges::for_each(word,
                                      [&](char& one) { one = one == letter ? dice_.pick(fillers) : one; });
            }
            for (std::size_t i = 0, at = dice_.index(word.size());
                 is_minimum && excess < 0 && i < word.size(); ++i) {
                char& one = word[(at + i) % word.size()];
                if (one == letter || !contains(fillers, one)) continue;
                one = letter;
                ++excess;
            }
        }
    }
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
