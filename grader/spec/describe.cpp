#include "spec/describe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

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

// The range of (a value of `column`) - (the value of `earlier` that it sees).
Range differences(const Column& column, const Column& earlier) {
    Range range{INT64_MAX, INT64_MIN};
    for (const Cell& cell : column.cells) {
        const Int difference = saturated(Wide{cell.value} - earlier.before(cell).value);
        range = {std::min(range.low, difference), std::max(range.high, difference)};
    }
    return range;
}

std::string number_text(Int value) {
    const std::string text = std::to_string(value);
    const std::size_t zeros = text.size() - 1 - text.find_last_not_of('0');
    if (value == 0 || zeros < 4 || zeros + (value < 0 ? 2 : 1) != text.size()) return text;
    return text.substr(0, text.size() - zeros) + "e" + std::to_string(zeros);
}

class Describer {
public:
    Describer(const Table& table, Width width) : table_(table), width_(width) {}

    std::string run() const {
        const Layout& layout = table_.layout;
        Strings head;
        Strings dataset;
        for (Index step = 0; step < layout.steps.size(); ++step)
            (step < layout.first_of_dataset ? head : dataset).push_back(describe_step(step));
        std::string count = "1..100 until end";
        if (layout.ending == Layout::Ending::counted) count = table_.text_of(layout.datasets);
        if (layout.ending == Layout::Ending::sentinel) count = "1..100 until " + as_literal(table_.sentinel);
        if (layout.ending > Layout::Ending::counted)
            count.replace(3, 3, number_text(rounded_up(static_cast<Int>(table_.columns[0].cells.size()))));
        if (!dataset.empty()) head.push_back("repeat " + count + " { " + join(dataset, "; ") + " }");
        return join(head, "; ");
    }

private:
    Range constant_range(const Column& column) const {
        Range range = column.seen;
        if (width_ == Width::seen) return range;
        const bool is_flag =
            range.low >= -1 && range.high <= (column.is_count ? 0 : 2) && column.cells.size() >= 3;
        const bool is_fixed = range.count() == 1 && column.cells.size() >= 3 && !column.is_count;
        if ((is_flag || is_fixed) && (width_ < Width::wide || column.cells.size() > 5 || range.low == 0))
            return range;
        range.low = std::min<Int>(range.low, 1);
        if (width_ == Width::down_to_one) return range;
        const Int magnitude = saturated(std::max(Wide{range.high}, -Wide{range.low}));
        range.high = rounded_up(magnitude);
        if (width_ == Width::wide && range.high < 100) range.high = 100;
        if (range.low < 0) range.low = std::min(range.low, -range.high);
        return range;
    }

    // A relation between two single numbers in a few samples is often chance.
    bool is_believed(const Column& column, Range difference) const {
        const bool touches = difference.low == 0 || difference.high == 0;
        return width_ < Width::wide || column.cells.size() >= 6 || touches;
    }

    std::string describe_range(const Column& column) const {
        const Range range = constant_range(column);
        std::string low = number_text(range.low);
        std::string high = number_text(range.high);
        const Column* above = nullptr;
        const Column* below = nullptr;
        Range gap_above;
        for (const Column* earlier : table_.visible_from(column)) {
            const Range difference = differences(column, *earlier);
            const bool counts_datasets = earlier->name == "t";
            if (counts_datasets || column.seen.low < 0 || !is_believed(column, difference)) continue;
            const bool is_neighbour = earlier + 1 == &column && earlier->is_many == column.is_many;
            if (difference.high <= 0 && (above == nullptr || difference.high > gap_above.high ||
                                         (difference.high == gap_above.high && earlier->is_count))) {
                above = earlier;
                gap_above = difference;
            }
            if (difference.low >= 0 && below == nullptr && is_neighbour) below = earlier;
        }
        if (below != nullptr && below != above) {
            const bool is_strict = differences(column, *below).low > 0 && width_ < Width::wide;
            low = below->name + (is_strict ? "+1" : "");
            high = number_text(std::max(range.high, constant_range(*below).high));
        }
        if (above == nullptr) return low + ".." + high;
        const bool is_strict =
            gap_above.high < 0 && (width_ < Width::wide || column.cells.size() >= 6) && range.low == 0;
        const std::string limit = above->name + (is_strict ? "-1" : "");
        const bool is_index = above->is_count && width_ >= Width::rounded && column.seen.high > 1;
        if (is_index || constant_range(*above).high <= range.high) return low + ".." + limit;
        return fmt::format("{}..min({}, {})", low, limit, high);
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
        const std::size_t enough = width_ == Width::wide ? 5 : 3;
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
        const std::optional<Count>& length = table_.layout.steps[column.step].array;
        std::string start = column.name + ":";
        if (column.is_array && length) start = column.name + "[" + table_.text_of(*length) + "]:";
        if (!column.is_number) return start + describe_words(table_, column, width_);
        const std::string arrangement = column.is_array ? describe_arrangement(column) : "";
        if (!arrangement.empty()) return start + arrangement;
        return start + describe_range(column) +
               (column.is_many && column.key.empty() ? describe_order(column) : "");
    }

    // "tree n" or "graph n m ...", if the first two columns of the step's lines are the ends of edges.
    std::string describe_graph(const Column& from, const Column& to, const Count& edges) const {
        if (!from.is_number || !to.is_number || to.is_array || edges.step == none || from.cells.size() < 3)
            return "";
        const Int first_number = std::min<Int>(std::min(from.seen.low, to.seen.low), 1);
        const std::vector<const Column*> earlier = table_.visible_from(from);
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
            const bool counts_edges = &vertices == &table_.column_of(edges);
            const bool connected = always({nullptr, first_number, false, true});
            if (counts_edges && edges.offset == -1 && edges.scale == 1 && connected)
                return "tree " + vertices.name + numbering;
            const bool is_first_loop = from.step == edges.step + 1 || from.step == edges.step + 2;
            if (counts_edges || !is_first_loop || vertices.step != edges.step ||
                edges.column < vertices.token || !always({nullptr, first_number, false, false, true}) ||
                differences(to, from).low >= 0)
                continue;
            return fmt::format("graph {} {} simple{}{}", vertices.name, table_.text_of(edges),
                               connected ? " connected" : "", numbering);
        }
        return "";
    }

    std::string describe_step(Index index) const {
        const Step& step = table_.layout.steps[index];
        std::vector<const Column*> columns;
        for (const Column& column : table_.columns) {
            if (column.step == index) columns.push_back(&column);
        }
        const bool may_be_edges =
            step.lines && step.form == Step::Form::tokens && !step.array && columns.size() > 1;
        std::string text = may_be_edges ? describe_graph(*columns[0], *columns[1], *step.lines) : "";
        const bool is_graph = !text.empty();
        for (Index i = is_graph ? 2 : 0; i < columns.size(); ++i) {
            const bool is_key = step.form == Step::Form::keyed && columns[i]->token == 0;
            if (!text.empty()) text += is_key ? " | " : " ";
            text += is_key ? as_literal(columns[i]->key) : describe_field(*columns[i]);
        }
        if (is_graph) return text;
        if (text.empty()) text = "blank";
        if (step.form == Step::Form::keyed) text = "either { " + text + " }";
        return step.lines ? "repeat " + table_.text_of(*step.lines) + " { " + text + " }" : text;
    }

    const Table& table_;
    Width width_;
};

}  // namespace

Int rounded_up(Int value) {
    Int power = 10;
    while (power < value && power <= INT64_MAX / 10) power *= 10;
    const bool is_round = power >= 100 && value % (power / 10) == 0 && value >= 50;
    return is_round ? value : std::max(power, value);
}

std::string describe(const Table& table, Width width) {
    return Describer(table, width).run();
}

}  // namespace grader::spec
