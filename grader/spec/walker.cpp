#include "spec/walker.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/interrupt.hpp"
#include "base/printable.hpp"

namespace grader::spec {
namespace {

std::string value_text(const Field& field, Int value) {
    std::string text;
    append_value(text, field, value);
    return text;
}

[[noreturn]] void throw_out_of_range(const Field& field, Range range, Int value) {
    const std::string found = value_text(field, value);
    if (field.kind == Kind::choice)
        throw Broken{field.place, field.name + " must not be " + in_quotes(found)};
    const std::string low = value_text(field, range.low);
    const std::string wanted =
        range.count() == 1 ? low : "between " + low + " and " + value_text(field, range.high);
    throw Broken{field.place, fmt::format("{} must be {}, found {}", subject_of(field), wanted, found)};
}

}  // namespace

Walker::Walker(const Description& parsed)
    : description(parsed), slots(parsed.fields_of_slot.size()), histories(parsed.fields.size()) {}

void Walker::walk(Index block) {
    for (const Index index : description.blocks[block].totals) {
        const Total& total = description.totals[index];
        slots[total.slot] = 0;
        if (total.op != Op::add) slots[total.slot] = total.op == Op::min ? infinite : -infinite;
    }
    for (const Statement& statement : description.blocks[block].statements) {
        switch (statement.type) {
            case Statement::Type::line: walk_line(statement); break;
            case Statement::Type::repeat: walk_loop(statement); break;
            case Statement::Type::either: walk(statement.blocks[branch(statement)]); break;
            case Statement::Type::assign:
                slots[description.fields[statement.fields[0]].slot] = value_of(statement.value);
                break;
            case Statement::Type::require:
                if (value_of(statement.rule.condition) == 0)
                    throw Broken{statement.place, statement.rule.text + " must hold"};
                passed(statement.rule);
        }
    }
}

void Walker::walk_line(const Statement& line) {
    line_started_ = false;
    for (const Index id : line.fields) {
        const Field& field = description.fields[id];
        if (field.kind == Kind::literal) {
            start_token(field);
            fixed_text(field.name, field.is_prefix);
            add_to_totals(field, {});
        } else if (field.count) {
            walk_array(field);
        } else {
            walk_value(field);
        }
    }
    separator('\n');
}

void Walker::walk_loop(const Statement& loop) {
    constexpr std::uint64_t max_empty_passes = 10'000'000;
    const Int most = saturated(value_of(loop.value));
    const Int least = loop.least ? std::max<Int>(saturated(value_of(loop.least)), 0) : most;
    if (most < 0 || most < least) throw Broken{loop.place, fmt::format("lines cannot repeat {} times", most)};
    for (const Index id : description.blocks[loop.blocks[0]].columns) histories[id] = {};
    frames.push_back({&loop, nullptr, {least, most}, most});
    for (enter(frames.back()); goes_on(frames.back()); ++frames.back().index) {
        if (frames.back().index == most)
            throw Broken{loop.place, fmt::format("these lines may repeat {} times at most", most)};
        const std::size_t start = offset();
        count_step();
        if (loop.position != none) slots[loop.position] = Wide{loop.first_position} + frames.back().index;
        walk(loop.blocks[0]);
        if (offset() == start && ++empty_passes_ > max_empty_passes)
            throw Broken{loop.place, "a repeat goes on too long without a line"};
    }
    if (frames.back().index < least)
        throw Broken{loop.place, fmt::format("the lines before must repeat {} times at least", least)};
    leave(frames.back());
    frames.pop_back();
    if (loop.sentinel.empty()) return;
    fixed_text(loop.sentinel, false);
    separator('\n');
}

void Walker::walk_array(const Field& field) {
    const Int count = saturated(value_of(field.count));
    if (count < 0) throw Broken{field.place, fmt::format("{} cannot have {} items", field.name, count)};
    histories[field.id] = {};
    frames.push_back({nullptr, &field, {count, count}, count});
    Frame& frame = frames.back();
    for (enter(frame); frame.index < count; ++frame.index) {
        count_step();
        if (field.position != none) slots[field.position] = Wide{field.first_position} + frame.index;
        walk_value(field);
    }
    leave(frame);
    frames.pop_back();
}

void Walker::walk_value(const Field& field) {
    start_token(field);
    const Range range = range_of(field);
    const std::string_view text = field.is_word() ? word(field, range) : std::string_view();
    const Int value = field.is_word() ? static_cast<Int>(text.size()) : number(field, pinned(field, range));
    if (value < range.low || value > range.high) throw_out_of_range(field, range, value);
    slots[field.slot] = value;
    if (!field.pins.empty()) check_pins(field, value, text);
    if (field.distinct || field.order != Order::any) check_history(field, range, value, text);
    if (const Rule* rule = field.rules.empty() ? nullptr : rule_against(field, value)) {
        throw Broken{rule->place, fmt::format("{} must hold, but {} is {}", rule->text, subject_of(field),
                                              value_text(field, value))};
    }
    if (!is_in_parts(field, value))
        throw Broken{field.place, fmt::format("{} must not be {}", field.name, value)};
    if (!field.tuple.empty() && !histories[field.id].tuples.insert(tuple_of(field)))
        throw Broken{
            field.place,
            fmt::format("the values up to {} must differ from those of every earlier line", field.name)};
    add_to_totals(field, text);
}

bool Walker::is_at(const Pin& pin) const {
    auto frame = frames.end() - std::ssize(pin.positions);
    return std::ranges::all_of(pin.positions, [&](const Expression& position) {
        const Int first =
            frame->array != nullptr ? frame->array->first_position : frame->loop->first_position;
        return value_of(position) == Wide{first} + (frame++)->index;
    });
}

void Walker::check_pins(const Field& field, Int value, std::string_view text) {
    for (const Pin& pin : field.pins) {
        if (!is_at(pin)) continue;
        const Wide wanted = value_of(pin.value);
        if (pin.letter != 0 && (wanted < 1 || wanted > value)) continue;
        const bool holds = pin.letter == 0 ? value == wanted
                                           : text[static_cast<Index>(wanted - 1)] == pin.letter ||
                                                 put_letter(static_cast<Index>(value - wanted), pin.letter);
        if (!holds) throw Broken{pin.place, pin.text + " must hold"};
    }
}

bool Walker::is_in_parts(const Field& field, Int value) const {
    return field.parts.empty() || std::ranges::any_of(field.parts, [&](const auto& part) {
               return value_of(part.first) <= value && value <= value_of(part.second);
           });
}

Int Walker::tuple_of(const Field& field) const {
    std::uint64_t hash = 0;
    for (const Index slot : field.tuple)
        hash = scrambled(scrambled(hash + 1) ^ static_cast<std::uint64_t>(slots[slot]));
    return static_cast<Int>(hash);
}

void Walker::add_to_totals(const Field& field, std::string_view text) {
    for (const Index index : field.totals) {
        const Total& total = description.totals[index];
        const Wide term = total.letter != 0 ? std::ranges::count(text, total.letter) : value_of(total.term);
        slots[total.slot] = calculate(total.op, slots[total.slot], term);
    }
}

void Walker::check_history(const Field& field, Range range, Int value, std::string_view text) {
    constexpr Int max_dense = 1 << 26;
    History& history = histories[field.id];
    const bool is_dense = range.count() <= std::min<Wide>(Wide{frames.back().allowed.low} * 64, max_dense);
    if (field.distinct && history.count == 0 && is_dense) history.numbers.expect(range);
    if (field.distinct &&
        !(field.is_word() ? history.words.emplace(text).second : history.numbers.insert(value))) {
        const std::string found = field.is_word() ? in_quotes(text) : value_text(field, value);
        throw Broken{field.place,
                     fmt::format("the values of {} must be distinct, found {} again", field.name, found)};
    }
    const Range ordered = in_order(field, range);
    if (value < ordered.low || value > ordered.high) {
        throw Broken{field.place, fmt::format("{} must be {}, found {} after {}", field.name,
                                              order_names[static_cast<int>(field.order)],
                                              value_text(field, value), value_text(field, history.last))};
    }
    history.last = value;
    ++history.count;
}

void Walker::start_token(const Field& field) {
    if (line_started_ && !field.is_joined) separator(' ');
    line_started_ = true;
}

void Walker::count_step() {
    if (++steps_ % 65536 == 0) throw_if_interrupted();
}

bool Walker::allows(Index branch) const {
    const Expression& guard = description.blocks[branch].guard.condition;
    return !guard || value_of(guard) != 0;
}

Range Walker::range_of(const Field& field) const {
    Range range{saturated(value_of(field.low)), saturated(value_of(field.high))};
    if (field.is_word()) range.low = std::max<Int>(range.low, field.kind == Kind::digits ? 1 : 0);
    if (field.parents && !frames.empty() && frames.back().array == &field)
        range.high = std::min(range.high, field.first + frames.back().index);
    return range;
}

Range Walker::pinned(const Field& field, Range range) const {
    for (const Pin& pin : field.pins) {
        if (pin.letter != 0 || !is_at(pin) || range.low > range.high) continue;
        range.low = range.high = range.nearest(value_of(pin.value));
    }
    return range;
}

Range Walker::in_order(const Field& field, Range range) const {
    const History& history = histories[field.id];
    if (field.order == Order::any || history.count == 0) return range;
    const int gap = field.order == Order::increasing || field.order == Order::decreasing ? 1 : 0;
    const bool rises = field.order <= Order::increasing;
    const Wide next = Wide{history.last} + (rises ? gap : -gap);
    if (next != saturated(next)) return {1, 0};
    if (rises) return {std::max(range.low, saturated(next)), range.high};
    return {range.low, std::min(range.high, saturated(next))};
}

std::vector<Range> Walker::parts_of(const Field& field, Range range) const {
    std::vector<Range> parts;
    for (const auto& [low, high] : field.parts) {
        const Range part{std::max(range.low, saturated(value_of(low))),
                         std::min(range.high, saturated(value_of(high)))};
        if (part.low <= part.high) parts.push_back(part);
    }
    return parts.empty() ? std::vector{range} : parts;
}

bool Walker::is_allowed(const Field& field, Int value) {
    const History& history = histories[field.id];
    return !history.numbers.contains(value) && is_in_parts(field, value) &&
           rule_against(field, value) == nullptr &&
           (field.tuple.empty() || !history.tuples.contains(tuple_of(field)));
}

const Rule* Walker::rule_against(const Field& field, Int value) {
    slots[field.slot] = value;
    for (const Rule& rule : field.rules) {
        if (value_of(rule.condition) == 0) return &rule;
    }
    return nullptr;
}

}  // namespace grader::spec
