#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "spec/describe.hpp"

namespace grader::spec {
namespace {

// A flag, a type, or a number that never changes.
bool is_settled_range(const Column& column) {
    if (column.is_count || column.cells.size() < 3) return false;
    return (column.seen.count() == 1 && column.is_many) ||
           (column.seen.low >= -1 && column.seen.high <= (column.cells.size() >= 10 ? 2 : 1));
}

Range constant_range(const Column& column, Width width) {
    Range range = column.seen;
    if (width == Width::seen) return range;
    if (is_settled_range(column) && (width < Width::wide || column.cells.size() > 5 || range.low == 0))
        return range;
    Int lowest = width == Width::rounded && !column.is_many ? 2 : 1;
    if (width == Width::wide && !column.is_count) lowest = 0;
    range.low = std::min(range.low, lowest);
    const Int magnitude = saturated(std::max(Wide{range.high}, -Wide{range.low}));
    range.high = column.is_count && magnitude > 3 && magnitude <= 5 ? 50 : rounded_up(magnitude);
    if (width == Width::wide && range.high <= INT64_MAX / 10) range.high *= 10;
    if (range.low < 0) range.low = std::min(range.low, -range.high);
    return range;
}

// A relation that holds in a few samples is often chance, unless one of them is right at its edge.
bool is_believed(const Column& column, const Column& earlier, Range difference, Width width) {
    if (earlier.name == "t" || column.seen.low < 0 || is_settled_range(column)) return false;
    const bool always_equal = difference.low == 0 && difference.high == 0;
    if (always_equal && width > Width::seen && !column.is_many) return false;
    const bool touches = difference.low == 0 || difference.high == 0;
    const bool is_usual =
        &earlier + 1 == &column || earlier.is_count || (earlier.step == 0 && earlier.token == 0);
    return width == Width::seen || (width < Width::wide && is_usual) || column.cells.size() >= 6 || touches;
}

// The tightest. What counts the column's own lines comes last: an edge's end is bound by the vertices.
const Column* upper_bound_of(const Table& table, const Column& column, Width width) {
    const std::optional<Count>& lines = table.layout.steps[column.step].lines;
    const Column* own_count = lines && lines->step != none ? &table.column_of(*lines) : nullptr;
    const Column* best = nullptr;
    Range best_difference;
    for (const Column* earlier : table.visible_from(column)) {
        const Range difference = differences(column, *earlier);
        if (difference.high > 0) continue;
        const bool is_own = earlier == own_count;
        const Wide slack =
            Wide{difference.high} + difference.low - best_difference.high - best_difference.low;
        const bool is_tighter = is_own ? difference.high > best_difference.high + 1 && difference.high >= -1
                                       : slack >= 0 || (best == own_count && difference.high >= -1);
        if (best != nullptr && !is_tighter) continue;
        best = earlier;
        best_difference = difference;
    }
    return best != nullptr && is_believed(column, *best, best_difference, width) ? best : nullptr;
}

// The number just before it, if they are alike.
const Column* number_before(const Table& table, const Column& column) {
    const std::vector<const Column*> earlier = table.visible_from(column);
    const bool is_alike =
        !earlier.empty() && earlier[0] + 1 == &column && earlier[0]->is_many == column.is_many;
    return is_alike && !is_settled_range(*earlier[0]) ? earlier[0] : nullptr;
}

// "n a b" with a + b == n in each of several samples.
std::string describe_parts(const Table& table, const Column& column) {
    const std::vector<const Column*> earlier = table.visible_from(column);
    if (column.is_array || earlier.size() < 2 || column.cells.size() < 2 || column.seen.high < 2) return "";
    const auto adds_up = [&](const Cell& cell) {
        return Wide{cell.value} + earlier[0]->before(cell).value == earlier[1]->before(cell).value;
    };
    return earlier[1]->step == column.step && earlier[1]->is_count &&
                   std::ranges::all_of(column.cells, adds_up)
               ? fmt::format("; require {} == {} - {}", column.name, earlier[1]->name, earlier[0]->name)
               : "";
}

}  // namespace

Int rounded_up(Int value) {
    Int power = value > 5 ? 100 : 10;
    while (power < value && power <= INT64_MAX / 10) power *= 10;
    const bool is_round = value >= 50 && (value % (power / 10) == 0 || value == power - 1);
    return is_round ? value : std::max(power, value);
}

std::string number_text(Int value) {
    std::string text = std::to_string(value);
    const std::size_t zeros = text.size() - 1 - text.find_last_not_of('0');
    if (zeros < 4 || zeros + (value < 0 ? 2 : 1) != text.size()) return text;
    return text.substr(0, text.size() - zeros) + "e" + std::to_string(zeros);
}

Range differences(const Column& column, const Column& earlier) {
    Range range = no_range;
    for (const Cell& cell : column.cells)
        range.include(saturated(Wide{cell.value} - earlier.before(cell).value));
    return range;
}

std::string describe_range(const Table& table, const Column& column, Width width) {
    Range range = constant_range(column, width);
    std::string low = number_text(range.low);
    const Column* above = upper_bound_of(table, column, width);
    if (const Column* below = number_before(table, column); below != nullptr && below != above) {
        const Range difference = differences(column, *below);
        if (difference.low >= 0 && is_believed(column, *below, difference, width)) {
            low = below->name + (difference.low > 0 && width < Width::wide ? "+1" : "");
            if (width > Width::seen) range.high = std::max(range.high, constant_range(*below, width).high);
        }
    }
    if (above == nullptr) return low + ".." + number_text(range.high);
    const bool is_strict = differences(column, *above).high < 0 &&
                           (width < Width::wide || column.seen.low == 0) &&
                           (column.is_many || column.seen.low == 0);
    const std::string limit = above->name + (is_strict ? "-1" : "");
    const bool is_index =
        (column.is_many || above->is_count) && width > Width::seen && above->seen.high <= range.high;
    if (is_index || constant_range(*above, width).high <= range.high) return low + ".." + limit;
    return fmt::format("{}..min({}, {})", low, limit, number_text(range.high));
}

std::string describe_exclusions(const Table& table, const Column& column, Width width) {
    if (!column.is_number || width == Width::wide) return "";
    if (std::string parts = describe_parts(table, column); !parts.empty() || column.cells.size() < 3)
        return parts;
    const auto never = [&](const auto& holds) { return std::ranges::none_of(column.cells, holds); };
    Int divisor = 0;
    for (const Cell& cell : column.cells) divisor = std::gcd(divisor, std::max<Int>(cell.value, 1));
    if (divisor >= 50 && divisor <= 1000 && !column.is_many)
        return fmt::format("; require {} % {} == 0", column.name, divisor);
    if (column.cells.size() > 4 && column.seen.low < 0 && column.seen.high > 0 &&
        never([](const Cell& cell) { return cell.value == 0; }))
        return "; require " + column.name + " != 0";
    const Column* neighbour = number_before(table, column);
    if (neighbour == nullptr || !column.is_many || column.is_array) return "";
    const Column* above = upper_bound_of(table, column, width);
    if (above == nullptr || above->is_many || differences(*neighbour, *above).high > 0 ||
        differences(column, *neighbour).low > 0)
        return "";
    const bool differ = never([&](const Cell& cell) { return cell.value == neighbour->before(cell).value; });
    return differ ? "; require " + column.name + " != " + neighbour->name : "";
}

}  // namespace grader::spec
