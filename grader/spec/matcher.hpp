// Whether a sample has a given layout.
#pragma once

#include <algorithm>
#include <climits>
#include <utility>

#include "spec/layout.hpp"

namespace grader::spec {

constexpr Index max_steps = 14;
constexpr Index max_singles = 12;
constexpr Index max_keys = 12;

// A place in one sample.
struct Cursor {
    const Sample* sample = nullptr;
    Index line = 0;
    Index starts[max_steps] = {};  // where each step was last taken

    Index left() const { return sample->size() - line; }
    const SampleLine& here() const { return (*sample)[line]; }
};

// Negative if a token is no count. `step` is that of the cursor's line.
inline Int counted(const Count& count, const Cursor& cursor, Index step) {
    if (count.step == none) return count.offset;
    const auto token = [&](Index of_step, Index column) {
        const SampleLine& line = of_step == step ? cursor.here() : (*cursor.sample)[cursor.starts[of_step]];
        const Int value = parse_integer(line.tokens[column]).value_or(-1);
        return value > INT_MAX ? -1 : value;
    };
    if (const Int value = token(count.step, count.column); value < 0 || !count.formula)
        return value < 0 ? -1 : value * count.scale + count.offset;
    Slots slots(max_steps * max_singles);
    for (const Index slot : slots_in(count.formula))
        slots[slot] = token(slot / max_singles, slot % max_singles);
    return saturated(evaluate(count.formula, slots));
}

// The number of tokens that goes with each first token.
using Keys = std::vector<std::pair<std::string_view, Index>>;

inline bool fits_keys(const SampleLine& line, Keys& keys) {
    if (line.tokens.empty() || line.tokens.size() > max_singles) return false;
    for (const auto& [key, tokens] : keys) {
        if (key == line.tokens[0]) return tokens == line.tokens.size();
    }
    keys.emplace_back(line.tokens[0], line.tokens.size());
    const std::string_view key = line.tokens[0];
    const auto is_of_word = [](char letter) { return letter == '_' || is_letter(letter); };
    return keys.size() <= max_keys && (key.size() == 1 || std::ranges::all_of(key, is_of_word));
}

class Matcher {
public:
    explicit Matcher(std::vector<PlacedLine>* placed = nullptr) : placed_(placed) {}

    bool take_step(const Step& step, Index index, Cursor& cursor) {
        const Int lines = step.lines ? counted(*step.lines, cursor, none) : 1;
        cursor.starts[index] = cursor.line;
        ++work;
        // An empty array that ends a sample has lost its line.
        if (cursor.left() == 0 && !step.lines && step.singles == 0 && step.array)
            return counted(*step.array, cursor, none) == 0;
        if (lines < 0 || lines > static_cast<Int>(cursor.left())) return false;
        for (Int i = 0; i < lines; ++i, ++cursor.line, ++work) {
            if (!fits(step, index, cursor)) return false;
            if (placed_ != nullptr) placed_->push_back({&cursor.here(), index, i == 0});
        }
        return true;
    }

    bool take_sample(const Layout& layout, const Sample& sample) {
        Cursor cursor{&sample};
        const Index head = std::min(layout.first_of_dataset, layout.steps.size());
        if (!take_steps(layout, 0, head, cursor)) return false;
        if (layout.ending == Layout::Ending::once) return cursor.left() == 0;
        const Index last_lines = layout.ending == Layout::Ending::sentinel ? 1 : 0;
        const Int wanted = counted(layout.datasets, cursor, none);
        Int datasets = 0;
        for (; cursor.left() > last_lines; ++datasets) {
            const Index start = cursor.line;
            if (!take_steps(layout, head, layout.steps.size(), cursor) || cursor.line == start) return false;
        }
        return cursor.left() == last_lines &&
               (layout.ending != Layout::Ending::counted || datasets == wanted);
    }

    std::size_t work = 0;
    Keys keys[max_steps];

private:
    bool take_steps(const Layout& layout, Index first, Index end, Cursor& cursor) {
        for (Index index = first; index < end; ++index) {
            if (!take_step(layout.steps[index], index, cursor)) return false;
        }
        return true;
    }

    bool fits(const Step& step, Index index, const Cursor& cursor) {
        const Index tokens = cursor.here().tokens.size();
        if (step.form == Step::Form::text) return tokens > 0 && !parse_decimal(cursor.here().tokens[0]);
        if (step.form == Step::Form::keyed) return fits_keys(cursor.here(), keys[index]);
        if (!step.array || tokens < step.singles) return tokens == step.singles;
        return counted(*step.array, cursor, index) == static_cast<Int>(tokens - step.singles);
    }

    std::vector<PlacedLine>* placed_;
};

}  // namespace grader::spec
