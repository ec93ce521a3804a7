#include "spec/sizes.hpp"

#include <algorithm>
#include <bit>

namespace grader::spec {
namespace {

class SizeFinder {
public:
    explicit SizeFinder(Description& description)
        : description_(description), highest_(description.fields_of_slot.size(), 1) {}

    int run() {
        // Where limits multiply to more than any judge would hold, only each one alone is reached.
        constexpr Wide greatest_volume = (1 << 25) - 1;
        constexpr Wide usual_volume = 1'000'000;
        constexpr int levels_for_values = 8;
        visit(0, 1);
        const Wide volume =
            volume_ <= greatest_volume ? volume_ : std::clamp(longest_, usual_volume, greatest_volume);
        return std::max(levels_for_values,
                        static_cast<int>(std::bit_width(static_cast<std::uint64_t>(volume))));
    }

private:
    struct Multiplier {
        Field* size;
        Index body;  // of the loop that it counts; none for an array
    };

    std::vector<Field*> sizes_in(const Expression& count, Index block) {
        std::vector<Field*> sizes;
        for (const Index slot : slots_in(count)) {
            const Field* field = description_.visible(slot, block);
            if (field != nullptr && field->low) sizes.push_back(&description_.fields[field->id]);
        }
        return sizes;
    }

    static void multiply(Field& one, Field& other) {
        if (!contains(one.factors, other.slot)) one.factors.push_back(other.slot);
        if (!contains(other.factors, one.slot)) other.factors.push_back(one.slot);
    }

    void find_products(const Expression& count, Index block) {
        if (!count->left) return;
        for (Field* right : sizes_in(count->right, block)) {
            if (count->op == Op::power) right->is_exponent = true;
            if (count->op != Op::multiply) continue;
            for (Field* left : sizes_in(count->left, block)) multiply(*left, *right);
        }
        find_products(count->left, block);
        find_products(count->right, block);
    }

    // Returns the volume within `count` passes.
    Wide add_count(const Expression& count, Index block, Wide outside) {
        find_products(count, block);
        for (Field* size : sizes_in(count, block)) {
            size->is_size = true;
            for (const Multiplier& outer : multipliers_) {
                if (outer.body == none || !description_.is_within(size->block, outer.body)) {
                    multiply(*outer.size, *size);
                } else if (highest_[size->slot] > short_word) {
                    outer.size->counts_sizes = true;
                }
            }
        }
        const Wide passes = std::max<Wide>(evaluate(count, highest_), 1);
        Wide volume = calculate(Op::multiply, outside, passes);
        for (const Field* size : sizes_in(count, block)) {
            for (const Budget& budget : size->budgets) {
                const bool limits_size = !budget.is_minimum && budget.cost->op != Op::constant;
                if (limits_size && budget.limit->op == Op::constant && size->factors.empty())
                    volume = std::min(volume, std::max(passes, budget.limit->value));
            }
        }
        longest_ = std::max(longest_, passes);
        volume_ = std::max(volume_, volume);
        return volume;
    }

    void push(const Expression& count, Index block, Index body) {
        for (Field* size : sizes_in(count, block)) multipliers_.push_back({size, body});
    }

    void visit_field(Field& field, Wide volume) {
        if (!field.low) return;
        const Index outer = multipliers_.size();
        highest_[field.slot] = field.highest = saturated(evaluate(field.high, highest_));
        if (field.count) {
            volume = add_count(field.count, field.block, volume);
            push(field.count, field.block, none);
        }
        if (field.is_word()) {
            add_count(field.low, field.block, 1);
            if (highest_[field.slot] > short_word)
                add_count(slot_value(Op::name, field.slot), field.block, volume);
        }
        multipliers_.resize(outer);
    }

    void visit(Index block, Wide volume) {
        for (const Statement& statement : description_.blocks[block].statements) {
            for (const Index id : statement.fields) {
                Field& field = description_.fields[id];
                visit_field(field, volume);
                if (statement.type == Statement::Type::assign)
                    highest_[field.slot] = evaluate(statement.value, highest_);
            }
            const Index outer = multipliers_.size();
            Wide inside = volume;
            if (statement.type == Statement::Type::repeat) {
                if (statement.graph) add_count(statement.graph->vertices, block, volume);
                inside = add_count(statement.value, block, volume);
                push(statement.value, block, statement.blocks[0]);
            }
            for (const Index inner : statement.blocks) visit(inner, inside);
            multipliers_.resize(outer);
        }
    }

    Description& description_;
    Slots highest_;
    std::vector<Multiplier> multipliers_;
    Wide volume_ = 1;
    Wide longest_ = 1;
};

}  // namespace

void find_sizes(Description& description) {
    description.top_level = SizeFinder(description).run();
}

}  // namespace grader::spec
