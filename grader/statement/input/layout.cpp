// The layout that an outline states, without a look at the samples.
#include <algorithm>
#include <map>

#include "spec/matcher.hpp"
#include "statement/input/format.hpp"

namespace grader::statement {
namespace {

using PlaceOf = std::function<std::optional<spec::Count>(const Term&)>;

// NM is N*M, where there is no such name.
spec::Expression expression_of(const Term& term, const PlaceOf& place_of) {
    if (term.type == Term::Type::number) {
        const std::optional<spec::Int> value = parse_integer(term.text);
        return value ? spec::constant(*value) : nullptr;
    }
    if (term.type == Term::Type::name) {
        if (const auto place = place_of(term))
            return spec::slot_value(spec::Op::name, place->step * spec::max_singles + place->column);
        if (term.text.size() != 2) return nullptr;
        return expression_of(operation("*", term_in(term.text.substr(0, 1)), term_in(term.text.substr(1))),
                             place_of);
    }
    if (term.type != Term::Type::operation) return nullptr;
    const spec::Expression left = expression_of(term.parts[0], place_of);
    const spec::Expression right = expression_of(term.parts[1], place_of);
    const std::map<std::string, spec::Op> ops{{"+", spec::Op::add},
                                              {"-", spec::Op::subtract},
                                              {"*", spec::Op::multiply},
                                              {"/", spec::Op::divide},
                                              {"^", spec::Op::power}};
    return left && right ? spec::combine(ops.at(term.text), left, right) : nullptr;
}

}  // namespace

std::optional<spec::Count> count_from(const Term& term, const PlaceOf& place_of) {
    const spec::Expression formula = expression_of(term, place_of);
    if (!formula) return std::nullopt;
    const std::vector<Index> slots = spec::slots_in(formula);
    const auto value_at = [&](spec::Int value) {
        return spec::saturated(
            spec::evaluate(formula, spec::Slots(slots.empty() ? 0 : std::ranges::max(slots) + 1, value)));
    };
    if (slots.empty()) return spec::Count{none, 0, 1, value_at(0)};
    spec::Count count{slots[0] / spec::max_singles, slots[0] % spec::max_singles, 1, 0, formula};
    const spec::Wide scale = spec::Wide{value_at(1)} - value_at(0);
    const bool is_linear = slots.size() == 1 && scale > 0 && scale < 100 && value_at(0) > -100 &&
                           value_at(0) < 100 && value_at(7) == 7 * scale + value_at(0);
    return is_linear ? spec::Count{count.step, count.column, spec::saturated(scale), value_at(0)} : count;
}

std::optional<spec::Layout> layout_of(const Outline& outline, bool are_letters_joined) {
    spec::Layout layout;
    std::map<std::string, spec::Count> places;
    const auto place_of = [&](const Term& name) {
        const auto found = places.find(label_of(name));
        return found != places.end() ? std::optional(found->second) : std::nullopt;
    };
    for (Index i = 0; i < outline.lines.size(); ++i) {
        const Line& line = outline.lines[i];
        if (i == outline.first_of_dataset) layout.first_of_dataset = layout.steps.size();
        const bool has_certain = std::ranges::any_of(line.items, &Item::is_certain);
        const bool is_empty = !has_certain && !line.is_repeated && !line.items.back().count &&
                              line.items.back().type == Cue::none;
        const bool only_announces =
            i > 0 && ((i + 1 == outline.first_of_dataset && !has_certain) || is_empty);
        if (only_announces) continue;
        spec::Step step;
        step.lines = line.repeats ? count_from(*line.repeats, place_of) : std::nullopt;
        if (line.repeats && !step.lines) return std::nullopt;
        Strings own;
        for (const Item& item : line.items) {
            if (has_certain && !item.is_certain && !item.count) continue;
            if (step.array || step.singles == spec::max_singles) return std::nullopt;
            if (item.count && !(are_letters_joined && item.type != Cue::integer)) {
                step.array = count_from(*item.count, place_of);
                if (!step.array) return std::nullopt;
            } else {
                places[own.emplace_back(item.label)] = {layout.steps.size(), step.singles++};
            }
        }
        for (const std::string& label : step.lines ? own : Strings{}) places.erase(label);
        if (line.has_spaces && are_letters_joined)
            step = {spec::Step::Form::text, 0, std::nullopt, step.lines};
        layout.steps.push_back(step);
    }
    if (layout.steps.empty() || layout.steps.size() > spec::max_steps) return std::nullopt;
    if (!outline.last_line.empty()) return spec::Layout{layout.steps, 0, spec::Layout::Ending::sentinel};
    if (layout.first_of_dataset == none) return layout;
    if (layout.first_of_dataset == 0 || layout.steps[0].singles == 0 || layout.steps[0].lines)
        return std::nullopt;
    return spec::Layout{layout.steps, layout.first_of_dataset, spec::Layout::Ending::counted, {0, 0}};
}

}  // namespace grader::statement
