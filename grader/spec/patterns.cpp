#include "spec/patterns.hpp"

#include <algorithm>
#include <bit>

#include "spec/collisions.hpp"

namespace grader::spec {
namespace {

// Within part `index` of `count` equal parts of the range.
Int in_part(Range range, Int index, Int count, Dice& dice) {
    const Wide start = range.count() * index / count;
    const Wide end = std::max(range.count() * (index + 1) / count - 1, start);
    return dice.in({range.nearest(range.low + start), range.nearest(range.low + end)});
}

Int of_any_magnitude(Range range, Dice& dice) {
    const Wide centre = range.nearest(0);
    const auto widest = static_cast<Int>(std::bit_width(static_cast<std::uint64_t>(range.count() - 1)));
    const Wide reach = Wide{1} << dice.in({0, widest});
    return dice.in({range.nearest(centre - reach), range.nearest(centre + reach)});
}

std::vector<Int> colliding_keys(Pattern pattern, Range range, Int count, bool distinct) {
    if (pattern == Pattern::long_probe && !distinct) return keys_against_dict(range, count);
    if (pattern == Pattern::same_bucket) return keys_against_unordered_map(range, count, distinct);
    if (pattern == Pattern::same_reserved_bucket) return keys_against_reserved_map(range, count, distinct);
    return {};
}

// Every other value on the way up, and the rest on the way down.
std::vector<Int> as_organ_pipe(const std::vector<Int>& sorted) {
    std::vector<Int> values(sorted.size());
    for (Index i = 0; i < sorted.size(); ++i)
        values[i % 2 == 0 ? i / 2 : sorted.size() - 1 - i / 2] = sorted[i];
    return values;
}

}  // namespace

Pattern draw_pattern(Dice& dice) {
    if (dice.chance(30)) return Pattern::uniform;
    return static_cast<Pattern>(dice.index(static_cast<Index>(Pattern::count)));
}

Series::Series(Pattern pattern, Dice& dice)
    : pattern_(pattern), pool_(dice.bits()), variety_(dice.in({2, 5})) {}

Int Series::next(Range range, Int index, Int count, Dice& dice) {
    const auto pooled = [&](Int which) { return Dice(pool_, static_cast<std::uint64_t>(which)).in(range); };
    const Int run = std::max<Int>(count / variety_, 2);
    switch (pattern_) {
        case Pattern::highest: return range.high;
        case Pattern::lowest: return range.low;
        case Pattern::extremes: return dice.chance(50) ? range.low : range.high;
        case Pattern::near_extremes: {
            const Wide gap = dice.in({0, 2});
            return range.nearest(dice.chance(30) ? range.low + gap : range.high - gap);
        }
        case Pattern::equal: return pooled(0);
        case Pattern::few: return pooled(dice.in({1, variety_}));
        case Pattern::rising: return in_part(range, index, count, dice);
        case Pattern::falling: return in_part(range, count - 1 - index, count, dice);
        case Pattern::runs: return in_part(range, index % run, run, dice);
        case Pattern::any_magnitude: return of_any_magnitude(range, dice);
        case Pattern::steps:
            previous_ = index == 0 ? dice.in(range) : range.nearest(Wide{previous_} + dice.in({-1, 1}));
            return previous_;
        case Pattern::outliers: return dice.in({0, run}) == 0 ? dice.in(range) : pooled(0);
        case Pattern::middle: return range.nearest(range.low + range.count() / 2);
        case Pattern::organ_pipe:
            return in_part(range, std::min(2 * index, 2 * (count - index) - 1), count, dice);
        case Pattern::same_bucket:
        case Pattern::same_reserved_bucket:
        case Pattern::long_probe:
            if (keys_used_ == 0) keys_ = colliding_keys(pattern_, range, count, false);
            ++keys_used_;
            return keys_.empty() ? dice.in(range) : range.nearest(keys_[(keys_used_ - 1) % keys_.size()]);
        default: return dice.in(range);
    }
}

std::vector<Int> Series::plan(const Field& field, Range range, Int count, Dice& dice) {
    const bool differ = field.order != Order::sorted && field.order != Order::descending;
    std::vector<Int> values = colliding_keys(pattern_, range, count, differ);
    const bool is_spread = differ && values.empty();
    if (is_spread) {
        count = saturated(std::min<Wide>(count, range.count()));
        range.high -= count - 1;
    }
    for (auto i = static_cast<Int>(values.size()); i < count; ++i)
        values.push_back(range.count() == 1 ? range.low : next(range, i, count, dice));
    if (!std::ranges::is_sorted(values)) std::ranges::sort(values);
    for (Index i = 0; is_spread && i < values.size(); ++i) values[i] += static_cast<Int>(i);
    if (field.order >= Order::descending || (field.distinct && pattern_ == Pattern::falling)) {
        std::ranges::reverse(values);
    } else if (field.distinct && pattern_ == Pattern::runs) {
        std::rotate(values.begin(), values.begin() + dice.in({0, count - 1}), values.end());
    } else if (field.order == Order::any && pattern_ == Pattern::organ_pipe) {
        values = as_organ_pipe(values);
    } else if (field.distinct && pattern_ != Pattern::rising) {
        dice.shuffle(values);
    }
    return values;
}

void Series::append_word(std::string& text, const Field& field, std::size_t length, Dice& dice) {
    if (field.kind == Kind::brackets) return append_brackets(text, length, dice);
    if (length == 0) return;
    const std::size_t start = text.size();
    append_letters(text, field, length, dice);
    if (field.kind == Kind::digits && length > 1 && text[start] == '0') text[start] = '1';
    if (!field.has_spaces()) return;
    for (std::size_t i = start + 1; i + 1 < text.size(); ++i) {
        if (dice.chance(12)) text[i] = ' ';
        if (text[i] == ' ' && text[i - 1] == ' ') text[i] = field.alphabet[0];
    }
    if (text[start] == ' ') text[start] = field.alphabet[0];
    if (text.back() == ' ') text.back() = field.alphabet[0];
}

// Patterns that mean little for letters stand for those that hurt string algorithms.
void Series::append_letters(std::string& text, const Field& field, std::size_t length, Dice& dice) {
    const std::size_t start = text.size();
    const Range all{0, static_cast<Int>(field.alphabet.size()) - 1};
    const auto period = static_cast<std::size_t>(variety_);
    for (std::size_t i = 0; i < length; ++i) {
        if (pattern_ == Pattern::runs && i >= period) {
            text += text[start + i - period];
        } else if (pattern_ == Pattern::near_extremes && 2 * i >= length) {
            text += text[start + length - 1 - i];  // a palindrome
        } else if (pattern_ == Pattern::thue_morse || (pattern_ == Pattern::falling && variety_ == 2)) {
            text += field.alphabet[static_cast<Index>(all.nearest(std::popcount(i) % 2))];
        } else if (pattern_ == Pattern::runs || pattern_ == Pattern::near_extremes) {
            text += field.alphabet[static_cast<Index>(dice.in({0, all.nearest(variety_ - 1)}))];
        } else {
            text += field.alphabet[static_cast<Index>(
                next(all, static_cast<Int>(i), static_cast<Int>(length), dice))];
        }
    }
}

void Series::append_brackets(std::string& text, std::size_t length, Dice& dice) const {
    Int depth = 0;
    for (auto left = static_cast<Int>(length); left > 0; --left) {
        // These odds make every balanced sequence equally likely.
        bool opens = dice.in({1, 2 * left * (depth + 1)}) <= (depth + 2) * (left - depth);
        if (pattern_ == Pattern::highest || pattern_ == Pattern::rising) opens = true;
        if (pattern_ == Pattern::lowest || pattern_ == Pattern::equal) opens = false;
        if (pattern_ == Pattern::few) opens = opens && depth < variety_;
        opens = depth == 0 || (opens && depth < left);
        text += opens ? '(' : ')';
        depth += opens ? 1 : -1;
    }
}

}  // namespace grader::spec
