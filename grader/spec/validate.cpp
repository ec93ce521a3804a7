#include "spec/validate.hpp"

#include <sys/mman.h>

#include <algorithm>

#include "spec/reader.hpp"

namespace grader::spec {
namespace {

class BoundsReader final : public InputReader {
public:
    BoundsReader(const Description& parsed, std::string_view input)
        : InputReader(parsed, input), reaches_(slots.size()) {}

    std::vector<Bound> bounds() const {
        std::vector<Bound> found;
        for (Index slot = 0; slot < reaches_.size(); ++slot) {
            const Reach& reach = reaches_[slot];
            if (reach.range.low > reach.range.high) continue;
            Field field;
            if (description.fields_of_slot[slot].empty()) {
                field.name = description.total_in(slot).text;
            } else {
                field = description.fields[description.fields_of_slot[slot][0]];
            }
            if (field.kind == Kind::vertex || field.kind == Kind::choice) continue;
            Bound& bound = found.emplace_back(Bound{subject_of(field), "", "", reach.low, reach.high});
            append_value(bound.low, field, reach.range.low);
            append_value(bound.high, field, reach.range.high);
        }
        return found;
    }

private:
    struct Reach {
        Range range = no_range;
        bool low = false;
        bool high = false;
    };

    Int number(const Field& field, Range range) override {
        const Int value = InputReader::number(field, range);
        note(field, range, value);
        return value;
    }

    std::string_view word(const Field& field, Range length) override {
        const std::string_view text = InputReader::word(field, length);
        note(field, length, static_cast<Int>(text.size()));
        return text;
    }

    // Only an upper limit on a sum is a bound worth reaching.
    void passed(const Rule& rule) override {
        const Node& node = *rule.condition;
        if (node.op != Op::at_most || node.left->op != Op::total || node.right->op != Op::constant) return;
        Reach& reach = reaches_[node.left->slot];
        const Int limit = saturated(node.right->value);
        if (limit > reach.range.high && reach.low) return;
        const bool reached_before = reach.high && limit == reach.range.high;
        reach = {{std::min<Int>(limit, 0), limit}, true, reached_before || value_of(node.left) == limit};
    }

    // A bound that other rules put out of reach counts as reached by the last value that they allow.
    bool is_last(const Field& field, Wide value, Int bound) {
        // A rule such as n % 2 == 0 fails for the next value, and holds again later.
        constexpr int values_tried = 100;
        const auto fails = [&](const Expression& aim) { return value_of(aim) == 0; };
        for (int i = 0; i < values_tried && value != bound; ++i) {
            slots[field.slot] = value += value < bound ? 1 : -1;
            if (std::ranges::none_of(field.aims, fails)) return false;
        }
        return true;
    }

    void note(const Field& field, Range range, Int value) {
        Reach& reach = reaches_[field.slot];
        reach.range = {std::min(reach.range.low, range.low), std::max(reach.range.high, range.high)};
        reach.low = reach.low || is_last(field, value, range.low);
        reach.high = reach.high || is_last(field, value, range.high);
    }

    std::vector<Reach> reaches_;  // by slot
};

Validation validate_text(const Spec& spec, std::string_view text) {
    BoundsReader reader(spec.description(), text);
    Validation validation{reader.read(), {}};
    if (!validation.violation) validation.bounds = reader.bounds();
    return validation;
}

}  // namespace

Validation validate(const Spec& spec, const Data& input) {
    if (input.size() <= mib) return validate_text(spec, input.text());
    const auto size = static_cast<std::size_t>(input.size());
    void* const address = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, input.open().get(), 0);
    if (address == MAP_FAILED) throw_errno("cannot map an input");
    const auto unmap = [size](void* mapped) { ::munmap(mapped, size); };
    const std::unique_ptr<void, decltype(unmap)> mapping(address, unmap);
    return validate_text(spec, {static_cast<const char*>(address), size});
}

bool is_valid(const Spec& spec, std::string_view input) {
    return !InputReader(spec.description(), input).read();
}

}  // namespace grader::spec
