#include "spec/writer.hpp"

#include <algorithm>
#include <bit>

#include "spec/generate.hpp"
#include "spec/graphs.hpp"
#include "spec/sizes.hpp"

namespace grader::spec {
namespace {

Int square_root(Int value) {
    Int root = 1;
    while ((root + 1) * (root + 1) <= value) ++root;
    return root;
}

Int part_for_outer_size(Int volume, Split split) {
    if (split == Split::few_large) return 1;
    return split == Split::balanced ? square_root(volume) : volume;
}

}  // namespace

Writer::Writer(const Description& parsed, const Strategy& strategy, Dice& dice)
    : Printer(parsed),
      strategy_(strategy),
      dice_(dice),
      states_(parsed.fields.size()),
      branches_in_phases_(strategy.mix == Mix::any ? dice.chance(20) : strategy.mix == Mix::in_phases),
      peaks_(parsed.fields.size() + parsed.blocks.size()) {
    for (const Field& field : description.fields) restart(field);
    const bool is_even = strategy_.mix != Mix::any || dice_.chance(40);
    for (Index i = 0; i < description.blocks.size(); ++i)
        branch_weights_.push_back(is_even ? 1 : Int{1} << dice_.in({0, 4}));
}

std::string Writer::write() {
    walk(0);
    return std::move(output);
}

void Writer::restart(const Field& field) {
    const bool is_shaped = !strategy_.patterns.empty();
    const std::optional<Pattern> pattern = is_shaped ? strategy_.patterns[field.id] : strategy_.pattern;
    states_[field.id].series = Series(pattern ? *pattern : draw_pattern(dice_), dice_);
    states_[field.id].shares_evenly = is_shaped || dice_.chance(70);
}

Range Writer::capped(Index extent, Range range) const {
    return strategy_.caps.empty() ? range : Range{range.low, range.nearest(strategy_.caps[extent])};
}

void Writer::check_room(Wide bytes, const Place& place) const {
    if (bytes + output.size() > max_generated_size)
        throw Broken{place, "the input would be larger than " + format_size(max_generated_size)};
}

Int Writer::volume_here() const {
    Int volume = strategy_.volume;
    for (const Frame& frame : frames) volume /= std::max<Int>(frame.count, 1);
    return std::max<Int>(volume, 1);
}

// Two bytes for each pass to come, if the later passes of the outer loops are like these.
Wide Writer::bytes_ahead() const {
    Wide bytes = 2;
    for (const Frame& frame : frames) bytes = calculate(Op::multiply, bytes, frame.count - frame.index);
    return bytes;
}

void Writer::enter(Frame& frame) {
    if (frame.array != nullptr) {
        check_room(bytes_ahead(), frame.array->place);
        return restart(*frame.array);
    }
    const Statement& loop = *frame.loop;
    if (loop.least) {
        const auto is_large_inside = [&](const Field& field) {
            return field.is_size && field.highest > short_word &&
                   description.is_within(field.block, loop.blocks[0]);
        };
        const bool divides = std::ranges::any_of(description.fields, is_large_inside);
        frame.count = 1;
        const Index extent = description.fields.size() + loop.blocks[0];
        frame.count =
            draw_up_to(capped(extent, frame.allowed),
                       divides ? part_for_outer_size(volume_here(), strategy_.split) : volume_here());
        peaks_[extent] = std::max(peaks_[extent], frame.count);
    }
    check_room(bytes_ahead(), loop.place);
    if (!loop.graph) return;
    check_room(Wide{frame.count} * 32, loop.place);
    const Int vertices = saturated(value_of(loop.graph->vertices));
    std::optional<std::vector<Int>> ends =
        draw_graph(*loop.graph, vertices, frame.count, dice_, strategy_.backbone);
    if (!ends) {
        throw Broken{loop.place, "no such graph has " + std::to_string(vertices) + " vertices and " +
                                     std::to_string(frame.count) + " edges"};
    }
    edge_ends_ = std::move(*ends);
    effort_ += edge_ends_.size();
    next_end_ = 0;
}

bool Writer::goes_on(const Frame& frame) {
    check_room(effort_++ / 8, frame.loop->place);
    return frame.index < frame.count;
}

Int Writer::number(const Field& field, Range range) {
    const Int value = field.kind == Kind::vertex ? next_end(field) : draw(field, range);
    append_value(output, field, value);
    check_room(effort_ / 8, field.place);
    return value;
}

std::string_view Writer::word(const Field& field, Range length) {
    constexpr int tries = 50;
    const std::size_t start = output.size();
    Series& series = states_[field.id].series;
    Int size = draw(field, length);
    for (int attempt = 0;; ++attempt) {
        check_room(Wide{size} + effort_ / 8, field.place);
        series.append_word(output, field, static_cast<std::size_t>(size), dice_);
        if (!field.greatest.empty()) keep_in_bounds(field, start);
        if (!field.budgets.empty()) meet_quotas(field, start);
        const std::string_view text = std::string_view(output).substr(start);
        if (!field.distinct || attempt == tries || !histories[field.id].words.contains(text)) return text;
        effort_ += text.size();
        output.resize(start);
        series = Series(Pattern::uniform, dice_);
        if (attempt > 1) size = length.nearest(size + (field.kind == Kind::brackets ? 2 : 1));
        if (field.kind == Kind::brackets) size -= size % 2;
    }
}

// A value that breaks a rule gives way to a neighbour, and then to any other.
Int Writer::draw(const Field& field, Range range) {
    constexpr int neighbours = 32;
    constexpr int tries = 2000;
    range = in_order(field, range);
    if (range.low > range.high) throw Broken{field.place, "no value is left for " + subject_of(field)};
    Range wanted = capped(field.id, aimed(field, range));
    if (!field.parts.empty()) {
        const std::vector<Range> parts = parts_of(field, wanted);
        const Frame frame = frames.empty() ? Frame{.count = 1} : frames.back();
        const Range all{0, std::ssize(parts) - 1};
        const Int part = frames.empty() ? dice_.in(all)
                                        : states_[field.id].series.next(all, frame.index, frame.count, dice_);
        wanted = parts[static_cast<Index>(part)];
    }
    const auto is_acceptable = [&](Int value) {
        return (field.kind != Kind::brackets || value % 2 == 0) && is_allowed(field, value);
    };
    const Int first = field.is_size || field.is_word() ? draw_size(field, wanted) : draw_value(field, wanted);
    Int value = first;
    for (int attempt = 1; attempt < tries && !is_acceptable(value); ++attempt) {
        effort_ += 4;
        const int distance = attempt % 2 == 0 ? attempt / 2 : -(attempt + 1) / 2;
        const bool stays_near = attempt <= neighbours || (field.is_size && attempt < tries / 2);
        value =
            stays_near ? wanted.nearest(Wide{first} + distance) : dice_.in(attempt % 2 == 0 ? wanted : range);
    }
    if (field.kind == Kind::brackets && value % 2 != 0)
        throw Broken{field.place, field.name + " needs an even length"};
    peaks_[field.id] = std::max(peaks_[field.id], value);
    return value;
}

Int Writer::draw_value(const Field& field, Range range) {
    FieldState& state = states_[field.id];
    const Frame frame = frames.empty() ? Frame{nullptr, nullptr, {}, 1} : frames.back();
    const bool is_planned = (field.distinct || field.order != Order::any) && !field.parents;
    Range near = range;
    if (field.high->op == Op::constant && field.kind != Kind::choice) {
        const Wide centre = range.nearest(0);
        const Wide reach = strategy_.reach + (is_planned ? frame.count : 0);
        near = {range.nearest(centre - reach), range.nearest(centre + reach)};
    }
    if (!is_planned) {
        // One value alone has no pattern to follow, but should often be at a bound.
        if (!frames.empty() || strategy_.pattern || !strategy_.patterns.empty() || dice_.chance(50))
            return state.series.next(near, frame.index, frame.count, dice_);
        return dice_.in(near);
    }
    const auto position = static_cast<Index>(histories[field.id].count);
    // A pinned first value says nothing of the others' range.
    if (position == 0 || (position == 1 && !field.pins.empty())) {
        state.plan = state.series.plan(field, near, frame.count - frame.index, dice_);
        state.plan.insert(state.plan.begin(), position, 0);
        effort_ += state.plan.size();
    }
    return position < state.plan.size() ? range.nearest(state.plan[position]) : dice_.in(range);
}

Int Writer::draw_size(const Field& field, Range range) {
    Int cap = volume_here();
    for (const Index factor : field.factors) {
        if (factor != field.slot && description.visible(factor, field.block, field.id) != nullptr) {
            cap /= std::max<Int>(saturated(slots[factor]), 1);
        } else if (factor == field.slot) {
            cap = square_root(cap);
        } else if (strategy_.grid != Split::many_small) {
            const Int rows =
                cap / std::max<Int>(description.fields[description.fields_of_slot[factor][0]].highest, 1);
            cap = strategy_.grid == Split::balanced ? std::max(rows, square_root(cap)) : rows;
        }
    }
    const Int always_allowed =
        std::min<Int>(strategy_.volume, field.is_word() ? short_word : 3 + strategy_.volume / 8);
    cap = std::max(cap, std::min(always_allowed, field.is_word() ? short_word : 10));
    if (field.counts_sizes) cap = part_for_outer_size(cap, strategy_.split);
    if (field.is_exponent) cap = static_cast<Int>(std::bit_width(static_cast<std::uint64_t>(cap)));
    const bool is_short_word = field.is_word() && range.high <= short_word && !frames.empty();
    if (is_short_word && strategy_.pattern != Pattern::highest && strategy_.patterns.empty()) {
        const Range allowed{range.low, range.nearest(cap)};
        return states_[field.id].series.next(allowed, frames.back().index, frames.back().count, dice_);
    }
    return draw_up_to(range, cap);
}

Int Writer::draw_up_to(Range range, Int cap) {
    const Int high = range.nearest(std::max<Wide>(cap, Wide{range.low} + std::min<Int>(cap - 1, 3)));
    if (strategy_.full || dice_.chance(25)) return high;
    return dice_.in({range.low, high});
}

Index Writer::branch(const Statement& either) {
    const auto is_open = [&](Index i) { return allows(either.blocks[i]) && is_affordable(either.blocks[i]); };
    if (branches_in_phases_ && !frames.empty()) {
        const auto count = static_cast<Index>(frames.back().count);
        const Index phase = static_cast<Index>(frames.back().index) * either.blocks.size() / count;
        if (is_open(phase)) return phase;
    }
    Index chosen = none;
    Int weight = 0;
    for (Index i = 0; i < either.blocks.size(); ++i) {
        if (!is_open(i)) continue;
        weight += branch_weights_[either.blocks[i]];
        if (dice_.in({1, weight}) <= branch_weights_[either.blocks[i]]) chosen = i;
    }
    if (chosen == none) throw Broken{either.place, "no branch is allowed"};
    return chosen;
}

}  // namespace grader::spec
