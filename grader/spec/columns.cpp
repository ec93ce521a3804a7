#include "spec/columns.hpp"

#include <algorithm>

#include "spec/matcher.hpp"
#include "spec/reader.hpp"

namespace grader::spec {
namespace {

Column& column_for(std::vector<Column>& columns, std::string_view key, Index token) {
    for (Column& column : columns) {
        if (column.key == key && column.token == token) return column;
    }
    return columns.emplace_back(Column{.key = key, .token = token});
}

// Digits are a word if their number is what a count gives, or if they are bits.
bool reads_as_word(const Table& table, const Column& column) {
    const auto is_long = [](const Cell& cell) { return cell.text.size() > 2; };
    if (column.is_count || std::ranges::none_of(column.cells, is_long)) return false;
    for (const Column* earlier : table.visible_from(column)) {
        const auto has_length = [&](const Cell& cell) {
            return earlier->before(cell).value == static_cast<Int>(cell.text.size());
        };
        if (!column.is_array && std::ranges::all_of(column.cells, has_length)) return true;
    }
    bool has_pattern = false;
    for (const Cell& cell : column.cells) {
        if (cell.text.find_first_not_of("01") != none) return false;
        has_pattern = has_pattern || (cell.text.size() > 3 && cell.text.rfind('1') > 0);
    }
    return has_pattern;
}

void read_cells(const Table& table, Column& column) {
    const Field integer;
    column.is_number = true;
    for (Cell& cell : column.cells) {
        const std::optional<Int> value = read_value(integer, cell.text);
        column.is_number = column.is_number && value;
        cell.value = value.value_or(0);
    }
    if (!column.is_number || reads_as_word(table, column)) return read_as_words(column);
    for (const Cell& cell : column.cells) column.seen.include(cell.value);
}

// In brackets if it binds less tightly than `outer`.
std::string formula_text(const Table& table, const Node& node, Op outer) {
    if (node.op == Op::constant) return std::to_string(saturated(node.value));
    if (node.op == Op::name) return table.column_of({node.slot / max_singles, node.slot % max_singles}).name;
    const char sign = "+-*/%^"[static_cast<int>(node.op) - static_cast<int>(Op::add)];
    const std::string text =
        formula_text(table, *node.left,
                     node.op == Op::power      ? Op::power
                     : node.op >= Op::multiply ? Op::multiply
                                               : Op::add) +
        sign + formula_text(table, *node.right, node.op >= Op::multiply ? Op::power : Op::multiply);
    return node.op < outer ? "(" + text + ")" : text;
}

void name_columns(Table& table) {
    Strings taken;
    for (Column& column : table.columns) {
        if (!column.key.empty() && column.token == 0) continue;
        std::string_view letters = column.is_number ? "xyzwuv" : "s";
        if (column.is_number && column.is_many) letters = "abcdefgh";
        if (column.is_count) letters = "nmkq";
        const Layout& layout = table.layout;
        if (layout.ending == Layout::Ending::counted && &column == &table.column_of(layout.datasets))
            letters = "t";
        for (Index i = 0; column.name.empty() || contains(taken, column.name); ++i) {
            column.name = letters.substr(i % letters.size(), 1);
            if (i >= letters.size()) column.name += std::to_string(i / letters.size() + 1);
        }
        taken.push_back(column.name);
    }
}

}  // namespace

const Cell& Column::before(const Cell& other) const {
    const auto is_earlier = [&](const Cell& cell) { return cell.position < other.position; };
    return *(std::ranges::partition_point(cells, is_earlier) - 1);
}

const Column& Table::column_of(const Count& count) const {
    const auto is_it = [&](const Column& column) {
        return column.step == count.step && column.token == count.column;
    };
    return *std::ranges::find_if(columns, is_it);
}

std::string Table::text_of(const Count& count) const {
    if (count.step == none) return std::to_string(count.offset);
    if (count.formula) return formula_text(*this, *count.formula, Op::add);
    std::string text = count.scale == 1 ? "" : std::to_string(count.scale) + "*";
    text += column_of(count).name;
    if (count.offset > 0) text += '+';
    return count.offset == 0 ? text : text + std::to_string(count.offset);
}

std::vector<const Column*> Table::visible_from(const Column& column) const {
    std::vector<const Column*> found;
    for (const Column* other = &column; other != columns.data();) {
        --other;
        const Step& step = layout.steps[other->step];
        const bool is_single = !step.lines && step.form == Step::Form::tokens;
        const bool shares_line = other->step == column.step && other->key == column.key &&
                                 (other->key.empty() || other->token > 0);
        if (other->is_number && !other->is_array && (is_single || shares_line)) found.push_back(other);
    }
    return found;
}

void read_as_words(Column& column) {
    column.is_number = false;
    column.seen = no_range;
    for (Cell& cell : column.cells) column.seen.include(cell.value = std::ssize(cell.text));
}

void mark_counts(Table& table) {
    for (Column& column : table.columns) {
        const auto counts = [&](const std::optional<Count>& count) {
            if (count && count->formula)
                return contains(slots_in(count->formula), column.step * max_singles + column.token);
            return count && count->step == column.step && count->column == column.token;
        };
        column.is_count = counts(table.layout.datasets);
        for (const Step& step : table.layout.steps)
            column.is_count = column.is_count || counts(step.array) || counts(step.lines);
    }
}

Table gather_columns(const Layout& layout, const std::vector<Sample>& samples) {
    std::vector<std::vector<Column>> by_step(layout.steps.size());
    Index position = 0;
    Index loop = 0;
    for (const Sample& sample : samples) {
        for (const auto& [line, index, starts_step] : place_lines(layout, sample)) {
            const Step& step = layout.steps[index];
            const Index line_start = ++position;
            if (starts_step) loop = line_start;
            const std::string_view key = step.form == Step::Form::keyed ? line->tokens[0] : "";
            for (Index i = 0; i < (step.form == Step::Form::text ? 1 : line->tokens.size()); ++i) {
                Column& column = column_for(by_step[index], key, step.array ? std::min(i, step.singles) : i);
                column.step = index;
                column.is_array = step.array && i >= step.singles;
                column.is_many = column.is_array || step.lines;
                const std::string_view text = step.form == Step::Form::text ? line->text : line->tokens[i];
                column.cells.push_back({text, 0, ++position, column.is_array ? line_start : loop});
            }
        }
    }
    Table table{layout, {}, std::string(samples[0].back().text)};
    for (std::vector<Column>& columns : by_step) {
        for (Column& column : columns) table.columns.push_back(std::move(column));
    }
    mark_counts(table);
    for (Column& column : table.columns) read_cells(table, column);
    name_columns(table);
    return table;
}

}  // namespace grader::spec
