#include "spec/neighbours.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "spec/recording.hpp"
#include "spec/vary.hpp"

namespace grader::spec {
namespace {

// Of any magnitude up to `limit`, or a little more.
Wide special_number(Int limit, Dice& dice) {
    const auto bits = static_cast<Int>(std::bit_width(static_cast<std::uint64_t>(limit)));
    const Int near = dice.in({1, std::min(saturated(Wide{1} << dice.in({1, bits})), limit)});
    const auto power_below = [&](Int base) {
        Wide power = 1;
        while (power * base <= near) power *= base;
        return power;
    };
    const auto root = static_cast<Int>(std::sqrt(static_cast<long double>(near)));
    switch (dice.index(8)) {
        case 0: return power_below(2);
        case 1: return power_below(10);
        case 2: return power_below(10) * dice.in({1, 9});
        case 3: return power_below(dice.in({3, 12}));
        case 4: return Wide{root} * root;
        case 5: return Wide{root} * (root + 1) / 2;
        case 6: return (power_below(10) * 10 - 1) / 9 * dice.in({1, 9});
        default: {
            Int prime = near;
            while (prime > 2 && !is_prime(prime)) --prime;
            return prime;
        }
    }
}

class Changer {
public:
    Changer(const Recording& recording, const Constants& constants, Dice& dice)
        : recording_(recording), constants_(constants), dice_(dice), revision_(recording) {
        for (Index at = 0; at < recording.entries.size(); ++at) {
            const Entry& entry = recording.entries[at];
            if (entry.type != Entry::Type::value) continue;
            values_.push_back(at);
            (entry.field->is_word() ? words_ : numbers_).push_back(at);
        }
    }

    Revision change() {
        for (Int left = values_.empty() ? 0 : dice_.in({1, 4}); left > 0; --left) {
            const Index at = dice_.pick(values_);
            const Entry& entry = recording_.entries[at];
            if (entry.field->is_word()) {
                change_word(at);
            } else if (entry.field->is_size) {
                revision_.values[at] = saturated(Wide{entry.value} + dice_.in({-2, 1}));
            } else {
                const Wide value = new_number(entry);
                revision_.values[at] = saturated(dice_.chance(60) ? value : value + dice_.in({-1, 1}));
            }
        }
        return std::move(revision_);
    }

private:
    // The replay moves it into the field's range.
    Wide new_number(const Entry& entry) {
        const Wide one = revision_.values[dice_.pick(numbers_)];
        const Wide other = revision_.values[dice_.pick(numbers_)];
        const Field& field = *entry.field;
        const bool is_negated = field.low->value < 0 && dice_.chance(40);
        switch (dice_.index(10)) {
            case 0: return INT64_MIN;
            case 1: return INT64_MAX;
            case 2: return Wide{entry.value} + dice_.in({-2, 2});
            case 3: return is_negated ? -one : one;
            case 4: return calculate(dice_.pick(std::array{Op::add, Op::subtract, Op::multiply}), one, other);
            case 5: return calculate(dice_.chance(50) ? Op::multiply : Op::divide, one, dice_.in({2, 4}));
            case 6: return constants_.numbers.empty() ? 0 : dice_.pick(constants_.numbers);
            default: return special_number(std::max<Int>(field.highest, 2), dice_) * (is_negated ? -1 : 1);
        }
    }

    void change_word(Index at) {
        const std::string& alphabet = recording_.entries[at].field->alphabet;
        std::string word(recording_.word(at));
        std::string piece(recording_.word(dice_.pick(words_)));
        if (dice_.chance(30)) piece.assign(1, dice_.pick(alphabet));
        if (!constants_.words.empty() && dice_.chance(50)) {
            const std::string& constant = dice_.pick(constants_.words);
            if (constant.find_first_not_of(alphabet) == none) piece = constant;
        }
        if (word.empty() || piece.empty() || dice_.chance(15)) {
            word = piece;
        } else if (dice_.chance(30)) {
            const std::size_t place = dice_.index(word.size() + 1);
            word.replace(place, dice_.chance(50) ? piece.size() : 0, piece);
        } else {
            vary_word(word, piece, dice_);
        }
        revision_.set_word(at, std::move(word));
    }

    const Recording& recording_;
    const Constants& constants_;
    Dice& dice_;
    Revision revision_;
    std::vector<Index> values_;
    std::vector<Index> numbers_;
    std::vector<Index> words_;
};

}  // namespace

std::optional<std::string> neighbour_of(const Spec& spec, const std::string& input,
                                        const Constants& constants, Dice& dice) {
    constexpr int tries = 8;
    const std::optional<Recording> recording = record(spec.description(), input);
    for (int attempt = 0; recording && attempt < tries; ++attempt) {
        auto changed = replay(spec.description(), *recording, Changer(*recording, constants, dice).change());
        if (changed && *changed != input) return changed;
    }
    return std::nullopt;
}

}  // namespace grader::spec
