#include "spec/describe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "spec/graphs.hpp"
#include "spec/number_set.hpp"

namespace grader::spec {
namespace {

using Cells = std::vector<Cell>;

// `holds` is given the bounds of each array or loop among the cells.
bool all_groups(const Cells& cells, const std::function<bool(Index first, Index end)>& holds) {
    for (Index first = 0, end = 0; first < cells.size(); first = end) {
        while (end < cells.size() && cells[end].group == cells[first].group) ++end;
        if (!holds(first, end)) return false;
    }
    return true;
}

struct Describer {
    std::string run() const {
        const Layout& layout = table.layout;
        Strings head;
        Strings dataset;
        for (Index step = 0; step < layout.steps.size(); ++step)
            (step < layout.first_of_dataset ? head : dataset).push_back(describe_step(step));
        std::string count = "1..100 until end";
        if (layout.ending == Layout::Ending::counted) count = table.text_of(layout.datasets);
        if (layout.ending == Layout::Ending::sentinel) count = "1..100 until " + as_literal(table.sentinel);
        if (layout.ending > Layout::Ending::counted)
            count.replace(3, 3, number_text(rounded_up(static_cast<Int>(table.columns[0].cells.size()))));
        if (!dataset.empty()) head.push_back("repeat " + count + " { " + join(dataset, "; ") + " }");
        return join(head, "; ");
    }

    std::string describe_order(const Column& column) const {
        const Cells& cells = column.cells;
        std::size_t rises = 0;
        std::size_t ties = 0;
        std::size_t falls = 0;
        for (Index i = 1; i < cells.size(); ++i) {
            if (cells[i].group != cells[i - 1].group) continue;
            if (cells[i].value == cells[i - 1].value) ++ties;
            if (cells[i].value > cells[i - 1].value) ++rises;
            if (cells[i].value < cells[i - 1].value) ++falls;
        }
        const std::size_t enough = width == Width::wide ? 5 : 3;
        if (falls == 0 && rises >= enough) return ties == 0 ? " increasing" : " sorted";
        if (rises == 0 && falls >= enough) return ties == 0 ? " decreasing" : " descending";
        return rises + falls >= 2 * enough - 1 && is_distinct(column) ? " distinct" : "";
    }

    static bool is_distinct(const Column& column) {
        return all_groups(column.cells, [&](Index first, Index end) {
            NumberSet seen;
            while (first < end && seen.insert(column.cells[first].value)) ++first;
            return first == end;
        });
    }

    // "permutation" or "parents", if the array is one.
    static std::string describe_arrangement(const Column& column) {
        const Int first_number = column.seen.low;
        if ((first_number != 0 && first_number != 1) || column.seen.high < first_number + 2) return "";
        const auto all_below = [&](bool own_position) {
            return all_groups(column.cells, [&](Index first, Index end) {
                for (Index i = first; i < end; ++i) {
                    if (column.cells[i].value - first_number >
                        static_cast<Int>((own_position ? i : end - 1) - first))
                        return false;
                }
                return true;
            });
        };
        const std::string from = first_number == 0 ? " from 0" : "";
        if (all_below(false) && is_distinct(column)) return "permutation" + from;
        return all_below(true) && column.cells.size() >= 4 ? "parents" + from : "";
    }

    std::string describe_field(const Column& column) const {
        const std::optional<Count>& length = table.layout.steps[column.step].array;
        std::string start = column.name + ":";
        if (column.is_array && length) start = column.name + "[" + table.text_of(*length) + "]:";
        if (!column.is_number) return start + describe_words(table, column, width);
        const std::string arrangement = column.is_array ? describe_arrangement(column) : "";
        if (!arrangement.empty()) return start + arrangement;
        return start + describe_range(table, column, width) +
               (column.is_many && column.key.empty() ? describe_order(column) : "");
    }

    // "tree n" or "graph n m ...", if the first two columns of the step's lines are the ends of edges.
    std::string describe_graph(const Column& from, const Column& to, const Count& edges) const {
        if (!from.is_number || !to.is_number || to.is_array || edges.step == none || from.cells.size() < 3)
            return "";
        const Int first_number = std::min<Int>(std::min(from.seen.low, to.seen.low), 1);
        const std::vector<const Column*> earlier = table.visible_from(from);
        for (auto candidate = earlier.rbegin(); candidate != earlier.rend() && first_number >= 0;
             ++candidate) {
            const Column& vertices = **candidate;
            const Int excess = std::max(differences(from, vertices).high, differences(to, vertices).high);
            if (excess != first_number - 1 || vertices.name == "t") continue;
            const auto always = [&](const Graph& graph) {
                return all_groups(from.cells, [&](Index first, Index end) {
                    std::vector<Int> ends;
                    for (Index i = first; i < end; ++i)
                        append(ends, {from.cells[i].value, to.cells[i].value});
                    return !check_graph(graph, vertices.before(from.cells[first]).value, ends);
                });
            };
            const std::string numbering = first_number == 0 ? " from 0" : "";
            const bool counts_edges = &vertices == &table.column_of(edges);
            const bool connected = always({nullptr, first_number, false, true});
            if (counts_edges && edges.offset == -1 && edges.scale == 1 && connected)
                return "tree " + vertices.name + numbering;
            const bool is_first_loop = from.step == edges.step + 1 || from.step == edges.step + 2;
            if (counts_edges || !is_first_loop || vertices.step != edges.step ||
                edges.column < vertices.token || !always({nullptr, first_number, false, false, true}) ||
                differences(to, from).low >= 0)
                continue;
            return fmt::format("graph {} {} simple{}{}", vertices.name, table.text_of(edges),
                               connected ? " connected" : "", numbering);
        }
        return "";
    }

    // The ends of an edge have no names, so no range may depend on them.
    std::string describe_weights(const std::vector<const Column*>& columns) const {
        Table endless = table;
        const auto first = static_cast<Index>(columns[0] - table.columns.data());
        endless.columns[first].is_number = endless.columns[first + 1].is_number = false;
        std::string text;
        for (Index i = 2; i < columns.size(); ++i)
            text += " " + Describer{endless, width}.describe_field(endless.columns[first + i]);
        return text;
    }

    // A square table's diagonal, if it has one value that most other items lack.
    std::string describe_diagonal(const Step& step, const Column& column) const {
        constexpr std::size_t enough = 3;
        const std::optional<Count> size = step.array;
        if (!size || !step.lines || step.singles > 0 || table.text_of(*size) != table.text_of(*step.lines) ||
            !column.is_number || width == Width::wide || contains_by(table.columns, &Column::name, "i"))
            return "";
        const Int value = column.cells.empty() ? 0 : column.cells[0].value;
        Index row = 0;
        std::size_t rows = 0;
        const bool holds = all_groups(column.cells, [&](Index first, Index end) {
            const bool has_it = column.cells[first + row].value == value;
            row = (row + 1) % (end - first);
            ++rows;
            return has_it;
        });
        const auto alike = static_cast<std::size_t>(std::ranges::count(column.cells, value, &Cell::value));
        return holds && rows >= enough && 2 * (alike - rows) < column.cells.size() - rows
                   ? fmt::format("; require {}[i] == {}", column.name, value)
                   : "";
    }

    // Values that add up to an earlier number in every sample rarely do so by chance.
    std::string describe_sum(const Column& column) const {
        if (!column.is_number || !column.is_many || column.seen.high < 2 || width == Width::wide ||
            (column.is_array && table.layout.steps[column.step].lines))
            return "";
        for (const Column* total : table.visible_from(column)) {
            std::size_t sums = 0;
            const bool holds = !total->is_many && all_groups(column.cells, [&](Index first, Index end) {
                Wide sum = 0;
                for (Index i = first; i < end; ++i) sum += column.cells[i].value;
                sums += end - first > 1 ? 1 : 0;
                return sum == total->before(column.cells[first]).value;
            });
            if (holds && sums > 1) return fmt::format("; require sum({}) == {}", column.name, total->name);
        }
        return "";
    }

    std::string describe_step(Index index) const {
        const Step& step = table.layout.steps[index];
        std::vector<const Column*> columns;
        for (const Column& column : table.columns) {
            if (column.step == index) columns.push_back(&column);
        }
        const bool may_be_edges =
            step.lines && step.form == Step::Form::tokens && !step.array && columns.size() > 1;
        std::string text = may_be_edges ? describe_graph(*columns[0], *columns[1], *step.lines) : "";
        if (!text.empty()) return text + describe_weights(columns);
        for (const auto* column : columns) {
            const bool is_key = step.form == Step::Form::keyed && column->token == 0;
            if (!text.empty()) text += is_key ? " | " : " ";
            text += is_key ? as_literal(column->key) : describe_field(*column);
        }
        const bool is_plain = step.form == Step::Form::tokens;
        for (Index i = 0; is_plain && i < columns.size(); ++i)
            text += describe_exclusions(table, *columns[i], width);
        if (text.empty()) text = "blank";
        if (step.form == Step::Form::keyed) text = "either { " + text + " }";
        const std::string diagonal = is_plain && !columns.empty() ? describe_diagonal(step, *columns[0]) : "";
        if (step.lines)
            text = fmt::format("repeat {}{} {{ {}{} }}", diagonal.empty() ? "" : "i=1..",
                               table.text_of(*step.lines), text, diagonal);
        for (Index i = 0; is_plain && i < columns.size(); ++i) text += describe_sum(*columns[i]);
        return text;
    }

    const Table& table;
    Width width;
};

}  // namespace

std::string describe(const Table& table, Width width) {
    return Describer{table, width}.run();
}

}  // namespace grader::spec
