// Pairs the columns of the samples with the items of the outline, in order and at the least cost.
#include <algorithm>
#include <array>
#include <tuple>

#include "statement/input/format.hpp"

namespace grader::statement {
namespace {

using spec::Column;
using spec::Step;
using spec::Table;

constexpr int cost_of_unnamed_column = 11;
constexpr int impossible = 1'000'000;

// By the numbers on either side of the name in any chain.
Interval stated_range(const Item& item, const Sentences& sentences) {
    Interval range;
    for (const Sentence& sentence : sentences) {
        for (const Chain& chain :
             sentence.section == Section::input || sentence.section == Section::constraints
                 ? sentence.chains
                 : std::vector<Chain>()) {
            const auto has_it = [&](const Term& term) {
                return term.is_name() && label_of(term) == item.label;
            };
            const auto own = std::ranges::find_if(
                chain.groups, [&](const auto& group) { return std::ranges::any_of(group, has_it); });
            if (own == chain.groups.end() ||
                !std::ranges::all_of(chain.signs, [](const std::string& sign) { return sign[0] == '<'; }))
                continue;
            if (own != chain.groups.begin())
                range.low = std::max(range.low, interval_of(chain.groups[0][0]).low);
            if (own + 1 != chain.groups.end())
                range.high = std::min(range.high, interval_of(chain.groups.back()[0]).high);
        }
    }
    return range;
}

bool is_keyed(const Table& table, const Column& column) {
    return table.layout.steps[column.step].form == Step::Form::keyed;
}

bool has_only_numbers(const Column& column) {
    return column.is_number || std::ranges::all_of(column.cells, [](const spec::Cell& cell) {
               return is_number(cell.text) || parse_decimal(cell.text);
           });
}

}  // namespace

Aligner::Aligner(const Outline& outline, const Sentences& sentences)
    : outline_(outline), sentences_(sentences) {
    constexpr std::size_t max_items = 60;
    for (Index line = 0; line < outline.lines.size(); ++line) {
        for (const Item& item : outline.lines[line].items) {
            if (items_.size() < max_items) items_.push_back({&item, line, stated_range(item, sentences)});
        }
    }
}

std::vector<const QueryKind*> Aligner::kinds_for(const Table& table, Index step) const {
    std::vector<const QueryKind*> found;
    for (const Column& key : table.columns) {
        if (key.step != step || key.token != 0) continue;
        const auto values = std::ranges::count_if(table.columns,
                                                  [&](const Column& other) {
                                                      return other.step == step && other.key == key.key;
                                                  }) -
                            1;
        const auto kind = std::ranges::find_if(outline_.kinds, [&](const QueryKind& one) {
            return one.key == key.key && (std::ssize(one.items) == values ||
                                          (one.has_spare_items && std::ssize(one.items) > values));
        });
        if (kind == outline_.kinds.end()) return {};
        found.push_back(&*kind);
    }
    if (std::ranges::all_of(found, [](const QueryKind* kind) { return kind->items.empty(); })) return {};
    const QueryKind& first = *found[0];
    const Sentence& model = sentences_[first.sentence];
    for (const QueryKind& kind : outline_.kinds) {
        const Sentence& sentence = sentences_[kind.sentence];
        const bool is_alike = sentence.section == model.section && sentence.kind == model.kind &&
                              kind.is_quoted == first.is_quoted && !kind.has_spare_items &&
                              is_number(kind.key) == is_number(first.key) &&
                              (kind.key[0] < 'a') == (first.key[0] < 'a');
        if (is_alike && !(kind.is_quoted && kind.items.empty()) &&
            !contains_by(found, &QueryKind::key, kind.key))
            found.push_back(&kind);
    }
    return found;
}

int Aligner::cost_of(const Table& table, const Column& column, Index item) const {
    const auto& [said, line, stated] = items_[item];
    const Step& step = table.layout.steps[column.step];
    const bool is_text = !has_only_numbers(column);
    const bool is_said_many = said->is_indexed || said->count || outline_.lines[line].is_repeated;
    const bool may_be_text = is_text || said->type == Cue::text || said->type == Cue::characters;
    int cost = said->label.empty() ? 4 : said->is_certain ? 0 : 2;
    if (is_said_many && !column.is_many && !may_be_text) cost += said->count ? 14 : 5;
    if (!is_said_many && column.is_many && !said->label.empty())
        cost += column.is_array ? 10 : outline_.has_datasets ? 0 : 6;
    if (said->count && outline_.lines[line].is_repeated && !(step.lines && column.is_array) && !may_be_text &&
        column.is_number)
        cost += 4;
    if (outline_.lines[line].is_repeated && !step.lines && column.step < table.layout.first_of_dataset)
        cost += 6;
    if (is_text && (said->type == Cue::integer || std::isfinite(stated.high)))
        cost += said->label.empty() || said->count ? 6 : 20;
    if (!is_text && (said->type == Cue::text || said->type == Cue::characters)) cost += 3;
    if (column.is_number && !may_be_text && !column.cells.empty() &&
        (column.seen.low < stated.low || column.seen.high > stated.high))
        cost += 25;
    const bool starts_line = item == 0 || items_[item - 1].line != line;
    if (starts_line && column.token > 0) cost += said->label.empty() ? 2 : 6;
    if (!starts_line && column.token == 0 && items_[item - 1].item->is_certain) cost += 3;
    return cost;
}

int Aligner::cost_of_counts(const Table& table, const std::vector<Variable>& variables) const {
    const auto place_of = [&](const Term& name) -> std::optional<spec::Count> {
        for (Index i = 0; i < variables.size(); ++i) {
            if (lowercase(variables[i].item.label) == lowercase(label_of(name)))
                return spec::Count{table.columns[i].step, table.columns[i].token};
        }
        return std::nullopt;
    };
    const auto cost = [&](const std::optional<Term>& said, const spec::Count& found) {
        const std::optional<spec::Count> count = said ? count_from(*said, place_of) : std::nullopt;
        if (!count) return found.step == none || (found.offset == 0 && found.scale == 1) ? 3 : 8;
        return std::tie(count->step, count->column, count->scale, count->offset) ==
                       std::tie(found.step, found.column, found.scale, found.offset)
                   ? 0
                   : 18;
    };
    int total = 0;
    for (Index i = 0; i < variables.size(); ++i) {
        const Column& column = table.columns[i];
        const Step& step = table.layout.steps[column.step];
        const Variable& variable = variables[i];
        const std::optional<Term> repeats =
            variable.line != none ? outline_.lines[variable.line].repeats : std::nullopt;
        if (column.is_array && step.array)
            total += cost(variable.item.count ? variable.item.count
                          : step.lines        ? std::nullopt
                                              : repeats,
                          *step.array);
        if (step.lines && column.token == 0 && (i == 0 || table.columns[i - 1].step != column.step))
            total += cost(repeats || column.is_array ? repeats : variable.item.count, *step.lines);
    }
    const spec::Layout& layout = table.layout;
    const bool has_datasets = layout.ending != spec::Layout::Ending::once;
    if (has_datasets && !outline_.has_datasets)
        total += std::ranges::none_of(outline_.lines, &Line::is_repeated) ? 40 : 12;
    for (Index index = 0; index < layout.steps.size(); ++index) {
        const Step& step = layout.steps[index];
        const auto counts_datasets = [&](const std::optional<spec::Count>& count) {
            return count && count->step == layout.datasets.step && count->column == layout.datasets.column;
        };
        if (layout.ending == spec::Layout::Ending::counted && index >= layout.first_of_dataset &&
            (counts_datasets(step.lines) || counts_datasets(step.array)))
            total += 25;
        if (step.form == Step::Form::keyed && !step.lines && index < layout.first_of_dataset) total += 25;
    }
    if (!has_datasets && outline_.first_of_dataset != none && !layout.steps.back().lines) total += 12;
    if (!outline_.last_line.empty() && layout.ending < spec::Layout::Ending::sentinel) total += 30;
    return total;
}

Alignment Aligner::align(const Table& table) const {
    const std::vector<Column>& columns = table.columns;
    // A step is reached by pairing its column with the item before it, or by leaving one of the two out.
    struct Best {
        int cost = impossible;
        Index column = none;
        Index item = none;
        bool is_paired = false;
    };
    std::vector best(columns.size() + 1, std::vector<std::array<Best, 2>>(items_.size() + 1));
    best[0][0][0].cost = 0;
    int extra = 0;
    std::vector<bool> is_explained(table.layout.steps.size());
    for (Index step = 0; step < is_explained.size(); ++step) {
        if (table.layout.steps[step].form == Step::Form::keyed)
            is_explained[step] = !kinds_for(table, step).empty();
    }
    const bool has_kinds = contains(is_explained, true);
    if (!has_kinds &&
        std::ranges::count_if(outline_.kinds, [](const QueryKind& kind) { return !kind.items.empty(); }) > 1)
        extra = 20;
    for (Index c = 0; c <= columns.size(); ++c) {
        for (Index i = 0; i <= items_.size(); ++i) {
            for (const bool was_paired : {false, true}) {
                const int so_far = best[c][i][was_paired].cost;
                const auto offer = [&](Index column, Index item, bool is_paired, int cost) {
                    Best& next = best[column][item][is_paired];
                    if (so_far + cost < next.cost) next = {so_far + cost, c, i, was_paired};
                };
                const bool has_column = c < columns.size();
                const bool is_query = has_column && is_keyed(table, columns[c]);
                if (has_column && !is_query && i < items_.size())
                    offer(c + 1, i + 1, true, cost_of(table, columns[c], i));
                // One mention may stand for several values, as in "four integers a_i".
                const Item* last = was_paired && i > 0 ? items_[i - 1].item : nullptr;
                if (has_column && !is_query && last != nullptr && c > 0) {
                    const bool shares_line = columns[c].step == columns[c - 1].step;
                    if (last->label.empty()
                            ? shares_line || !columns[c].is_many
                            : last->is_indexed && !columns[c].is_many && !columns[c - 1].is_many)
                        offer(c + 1, i, true, shares_line ? 3 : 8);
                }
                if (has_column)
                    offer(c + 1, i, false,
                          is_query && is_explained[columns[c].step] ? 0 : cost_of_unnamed_column);
                if (i == items_.size()) continue;
                const Item& item = *items_[i].item;
                const auto has_item = [&](const QueryKind& kind) {
                    return kind.key == item.label || contains_by(kind.items, &Item::label, item.label);
                };
                const bool is_of_query =
                    has_kinds && (!item.is_certain || std::ranges::any_of(outline_.kinds, has_item));
                offer(c, i + 1, false,
                      is_of_query                        ? 0
                      : item.is_certain                  ? 20
                      : item.label.empty() && item.count ? 8
                                                         : 2);
            }
        }
    }
    Index c = columns.size();
    Index i = items_.size();
    bool is_paired = best[c][i][1].cost <= best[c][i][0].cost;
    Alignment alignment{std::vector<Variable>(c), best[c][i][is_paired].cost + extra};
    while (c + i > 0) {
        const Best& step = best[c][i][is_paired];
        if (is_paired) alignment.variables[c - 1] = {*items_[i - 1].item, items_[i - 1].line};
        std::tie(c, i, is_paired) = std::tuple(step.column, step.item, step.is_paired);
    }
    for (Index one = 0; one < columns.size(); ++one) {
        for (Index other = 0; other < columns.size() && alignment.variables[one].line == none; ++other) {
            if (columns[other].step == columns[one].step)
                alignment.variables[one].line = alignment.variables[other].line;
        }
    }
    alignment.cost += cost_of_counts(table, alignment.variables);
    return alignment;
}

}  // namespace grader::statement
